package kiln.bake;

import java.io.ByteArrayOutputStream;
import java.util.Collection;
import java.util.Comparator;
import java.util.function.Consumer;
import kiln.source.Inclusion;
import kiln.source.Position;
import kiln.source.SourceFile;
import kiln.source.SourceText;

/** Replaces the bytes from {@code start} to {@code end} in one reading of a file; it inserts if the two are equal. */
public record Edit(Inclusion inclusion, int start, int end, String text, boolean keepsLines) {
    public Edit(Inclusion inclusion, int start, int end, String text) {
        this(inclusion, start, end, text, false);
    }

    static Edit ofDirective(Inclusion.Site site, String text) {
        return new Edit(site.includer(), site.start(), site.end(), text);
    }

    /** Line breaks follow the text instead of a {@code #line}, which might be skipped. */
    static Edit ofCondition(Inclusion.Site site, String text) {
        return new Edit(site.includer(), site.start(), site.end(), text, true);
    }

    boolean strictlyContains(Edit other) {
        return inclusion == other.inclusion && start < other.start && other.end < end;
    }

    /** Whether the order of the two, or what is left of either, would be in doubt. */
    boolean collidesWith(Edit other) {
        return inclusion == other.inclusion
                && start <= other.end
                && other.start <= end
                && !strictlyContains(other)
                && !other.strictlyContains(this);
    }

    /** The file after a preamble, with the edits made. A {@code #line} after each puts every other token back at its old line and column. */
    static byte[] apply(Inclusion inclusion, String preamble, Collection<Edit> edits) {
        var text = new ByteArrayOutputStream(inclusion.file().length());
        write(inclusion, preamble, edits, text, _ -> {});
        return text.toByteArray();
    }

    /** Likewise, and lets {@code follower} write more after each edit that has lines of its own. */
    static void write(
            Inclusion inclusion,
            String preamble,
            Collection<Edit> edits,
            ByteArrayOutputStream text,
            Consumer<Edit> follower) {
        SourceFile file = inclusion.file();
        text.writeBytes(SourceText.encode(preamble));
        int copied = file.textStart();
        text.writeBytes(SourceText.encode(resumption(inclusion, copied)));
        for (Edit edit : edits.stream()
                .sorted(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end))
                .toList()) {
            if (edit.start < copied) continue; // Text that is replaced takes the edits inside it along.
            text.write(file.bytes(), copied, edit.start - copied);
            copied = edit.end;
            if (edit.keepsLines) {
                text.writeBytes(
                        SourceText.encode(edit.text + "\n".repeat(file.line(edit.end) - file.line(edit.start))));
            } else if (edit.fitsItsPlace()) {
                text.writeBytes(SourceText.encode(
                        (" " + edit.text + " ".repeat(copied - edit.start)).substring(0, copied - edit.start)));
            } else {
                text.write(' ');
                text.writeBytes(SourceText.encode(edit.text));
                follower.accept(edit);
                text.writeBytes(SourceText.encode("\n" + resumption(inclusion, copied)));
            }
        }
        text.write(file.bytes(), copied, file.length() - copied);
    }

    /** Such an edit needs no {@code #line}, and so can stand in a directive or a group that is skipped. */
    private boolean fitsItsPlace() {
        return text.length() + 2 <= end - start
                && inclusion.file().lineEnd(start) >= end
                && text.chars().allMatch(character -> character >= ' ' && character < 0x7F && character != '#');
    }

    /** The start of a line that puts what follows it at the line and column of a byte. */
    public static String resumption(Inclusion inclusion, int offset) {
        Position position = inclusion.position(offset);
        return "#line " + position.line() + " " + SourceText.quote(position.file()) + "\n"
                + " ".repeat(position.column() - 1);
    }
}
