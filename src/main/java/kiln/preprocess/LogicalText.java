package kiln.preprocess;

import java.util.Arrays;
import kiln.source.IntList;
import kiln.source.SourceFile;

/** [lex.phases] A file after trigraphs are replaced and lines are spliced, with the way back to its physical offsets. */
final class LogicalText {
    private static final String TRIGRAPHS = "=/'()!<>-";
    private static final String REPLACEMENTS = "#\\^[]|{}~";

    final SourceFile file;

    /** Padded like the file's own bytes, which it shares when nothing had to change. */
    byte[] bytes;

    int length;

    // Each pair gives the offsets at which an unchanged run of bytes starts.
    private final IntList logicalStarts = new IntList();
    private final IntList physicalStarts = new IntList();

    LogicalText(SourceFile file, boolean trigraphs) {
        this.file = file;
        this.bytes = file.bytes();
        byte[] source = file.bytes();
        int copied = 0;
        int position = nextCandidate(source, 0, file.length(), trigraphs);
        while (position < file.length()) {
            int trigraph = source[position] == '?' ? TRIGRAPHS.indexOf(source[position + 2]) : -1;
            byte character = trigraph < 0 ? source[position] : (byte) REPLACEMENTS.charAt(trigraph);
            int after = position + (trigraph < 0 ? 1 : 3);
            int resume = character == '\\' ? skipLineBreak(source, after) : after;
            if (trigraph >= 0 || resume > after) {
                if (copied == 0) bytes = new byte[source.length];
                append(copied, position);
                if (resume == after) bytes[length++] = character;
                startRun(resume);
                copied = resume;
            }
            position = nextCandidate(source, resume, file.length(), trigraphs);
        }
        if (copied == 0) length = file.length();
        else append(copied, file.length());
    }

    private static int nextCandidate(byte[] source, int from, int end, boolean trigraphs) {
        int position = from;
        while (position < end) {
            byte character = source[position];
            if (character == '\\' || (trigraphs && character == '?' && source[position + 1] == '?')) break;
            position++;
        }
        return position;
    }

    /** The offset after the line break that follows any blanks, or {@code from} if none does. */
    private static int skipLineBreak(byte[] source, int from) {
        int position = from;
        while (source[position] == ' ' || source[position] == '\t') position++;
        if (source[position] == '\r') return position + (source[position + 1] == '\n' ? 2 : 1);
        return source[position] == '\n' ? position + 1 : from;
    }

    private void append(int from, int to) {
        System.arraycopy(file.bytes(), from, bytes, length, to - from);
        length += to - from;
    }

    private void startRun(int physical) {
        int last = logicalStarts.size() - 1;
        if (last >= 0 && logicalStarts.get(last) == length) {
            physicalStarts.set(last, physical);
        } else {
            logicalStarts.add(length);
            physicalStarts.add(physical);
        }
    }

    int physical(int logical) {
        return translate(logical, logicalStarts, physicalStarts);
    }

    int logical(int physical) {
        return translate(physical, physicalStarts, logicalStarts);
    }

    private static int translate(int offset, IntList from, IntList to) {
        int run = from.size() == 0 ? -1 : from.floorIndex(offset);
        return run < 0 ? offset : offset - from.get(run) + to.get(run);
    }

    /** Whether the file holds exactly these bytes at a physical offset. */
    boolean physicallyHolds(int offset, byte[] expected) {
        int end = offset + expected.length;
        return end <= file.length() && Arrays.equals(file.bytes(), offset, end, expected, 0, expected.length);
    }
}
