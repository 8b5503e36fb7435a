package kiln.bake;

import java.io.ByteArrayOutputStream;
import java.util.Collection;
import java.util.Comparator;
import kiln.source.Inclusion;
import kiln.source.Position;
import kiln.source.SourceFile;
import kiln.source.SourceText;

/** Replaces the bytes from {@code start} to {@code end} in one reading of a file; it inserts if the two are equal. */
record Edit(Inclusion inclusion, int start, int end, String text) {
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
        SourceFile file = inclusion.file();
        var text = new ByteArrayOutputStream(file.length());
        text.writeBytes(SourceText.encode(preamble));
        int copied = file.textStart();
        text.writeBytes(resumption(inclusion, copied));
        for (Edit edit : edits.stream()
                .sorted(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end))
                .toList()) {
            if (edit.start < copied) continue; // Text that is replaced takes the edits inside it along.
            text.write(file.bytes(), copied, edit.start - copied);
            text.writeBytes(SourceText.encode(" " + edit.text + "\n"));
            copied = edit.end;
            text.writeBytes(resumption(inclusion, copied));
        }
        text.write(file.bytes(), copied, file.length() - copied);
        return text.toByteArray();
    }

    private static byte[] resumption(Inclusion inclusion, int offset) {
        Position position = inclusion.position(offset);
        return SourceText.encode("#line " + position.line() + " " + SourceText.quote(position.file()) + "\n"
                + " ".repeat(position.column() - 1));
    }
}
