package kiln.source;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The bytes of one file, and where its lines start. */
public final class SourceFile {
    /** Zero bytes after the text, which let the lexer look ahead without testing for the end. */
    public static final int PADDING = 4;

    private final byte[] bytes;
    private final int length;
    private int @Nullable [] lineStarts;

    /** {@code padded} holds the text followed by {@link #PADDING} zero bytes. */
    public SourceFile(byte[] padded) {
        this.bytes = padded;
        this.length = padded.length - PADDING;
    }

    public static SourceFile read(File file) throws IOException {
        try (var stream = new FileInputStream(file)) {
            return of(stream.readAllBytes());
        }
    }

    public static SourceFile of(byte[] text) {
        return new SourceFile(Arrays.copyOf(text, text.length + PADDING));
    }

    public static SourceFile of(String text) {
        return of(text.getBytes(StandardCharsets.UTF_8));
    }

    /** The padded text itself, which callers must not change. */
    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    /** The offset of the first byte after any byte order mark. */
    public int textStart() {
        return bytes[0] == (byte) 0xEF && bytes[1] == (byte) 0xBB && bytes[2] == (byte) 0xBF ? 3 : 0;
    }

    public String text(int start, int end) {
        return SourceText.decode(bytes, start, end);
    }

    /** The physical line that holds a byte, counting from 1. */
    public int line(int offset) {
        int found = Arrays.binarySearch(lineStarts(), offset);
        return found >= 0 ? found + 1 : Math.max(1, -found - 1);
    }

    public int lineStart(int offset) {
        return Math.min(offset, lineStarts()[line(offset) - 1]);
    }

    /** The offset of the line break, or the end of the file, that follows a byte. */
    public int lineEnd(int offset) {
        int end = offset;
        while (end < length && bytes[end] != '\n' && bytes[end] != '\r') end++;
        return end;
    }

    private int[] lineStarts() {
        if (lineStarts == null) {
            var starts = new IntList();
            starts.add(textStart());
            for (int i = 0; i < length; i++) {
                if (bytes[i] == '\n' || (bytes[i] == '\r' && bytes[i + 1] != '\n')) starts.add(i + 1);
            }
            lineStarts = starts.toArray();
        }
        return lineStarts;
    }
}
