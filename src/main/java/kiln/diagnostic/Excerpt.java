package kiln.diagnostic;

import kiln.source.Place;
import kiln.source.SourceFile;

/** A source line made safe for a terminal, and the blanks that put a caret under one of its bytes. */
record Excerpt(String line, String indentation) {
    /** Generated files have lines of megabytes, so only this many bytes are shown on each side of the caret. */
    private static final int REACH = 120;

    private static final String ELLIPSIS = "...";

    static Excerpt at(Place place) {
        SourceFile file = place.inclusion().file();
        int offset = place.offset();
        int lineStart = file.lineStart(offset);
        int lineEnd = file.lineEnd(offset);
        int start = Math.max(lineStart, offset - REACH);
        int end = Math.min(lineEnd, offset + REACH);
        String before = (start > lineStart ? ELLIPSIS : "") + printable(file.text(start, offset));
        String after = printable(file.text(offset, end)) + (end < lineEnd ? ELLIPSIS : "");
        var indentation = new StringBuilder();
        before.codePoints().forEach(character -> indentation.append(blankAsWideAs(character)));
        return new Excerpt(before + after, indentation.toString());
    }

    static String printable(String text) {
        var result = new StringBuilder();
        text.codePoints().forEach(character -> result.appendCodePoint(isPrintable(character) ? character : '?'));
        return result.toString();
    }

    private static boolean isPrintable(int character) {
        return character == '\t'
                || (!Character.isISOControl(character) && Character.getType(character) != Character.SURROGATE);
    }

    private static String blankAsWideAs(int character) {
        if (character == '\t') return "\t";
        if (Character.getType(character) == Character.NON_SPACING_MARK) return "";
        return Character.isIdeographic(character) || Character.isEmojiPresentation(character) ? "  " : " ";
    }
}
