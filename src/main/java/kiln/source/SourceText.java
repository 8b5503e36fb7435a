package kiln.source;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;

/**
 * Converts between source bytes and strings without loss. A narrow literal may hold bytes that are not UTF-8; each such
 * byte becomes a lone low surrogate, which no valid text contains.
 */
public final class SourceText {
    private static final int ESCAPE_BASE = 0xDC00;

    private SourceText() {}

    public static String decode(byte[] bytes, int start, int end) {
        for (int i = start; i < end; i++) {
            if (bytes[i] < 0) return decodeMultibyte(ByteBuffer.wrap(bytes, start, end - start));
        }
        return new String(bytes, start, end - start, StandardCharsets.ISO_8859_1);
    }

    private static String decodeMultibyte(ByteBuffer input) {
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        CharBuffer output = CharBuffer.allocate(input.remaining());
        while (decoder.decode(input, output, true).isError()) {
            output.put((char) (ESCAPE_BASE | Byte.toUnsignedInt(input.get())));
        }
        return output.flip().toString();
    }

    public static byte[] encode(String text) {
        var bytes = new ByteArrayOutputStream();
        int copied = 0;
        for (int index = 0; index < text.length(); index++) {
            if (!isRawByte(text.charAt(index)) || (index > 0 && Character.isHighSurrogate(text.charAt(index - 1))))
                continue;
            bytes.writeBytes(text.substring(copied, index).getBytes(StandardCharsets.UTF_8));
            bytes.write(text.charAt(index));
            copied = index + 1;
        }
        if (copied == 0) return text.getBytes(StandardCharsets.UTF_8);
        bytes.writeBytes(text.substring(copied).getBytes(StandardCharsets.UTF_8));
        return bytes.toByteArray();
    }

    /** Whether a code point stands for the byte in its low eight bits. */
    static boolean isRawByte(int character) {
        return (character & ~0xFF) == ESCAPE_BASE;
    }

    /** The string literal whose value is {@code text}, as {@code __FILE__} and {@code #line} spell a file name. */
    public static String quote(String text) {
        return '"' + escape(text) + '"';
    }

    public static String escape(String text) {
        return text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
    }
}
