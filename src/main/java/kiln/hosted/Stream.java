package kiln.hosted;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import kiln.machine.Pointer;

/** C 7.21.3: a buffered {@code FILE}. A failure sets its error indicator, and is passed on. */
final class Stream {
    enum Buffering {
        FULL,
        LINE,
        NONE
    }

    static final int END = -1;
    static final int FROM_START = 0;
    static final int FROM_HERE = 1;
    private static final int FROM_END = 2;

    /** As glibc's is for most files, so that output interleaves with that of {@code write} as it would there. */
    private static final int BUFFER_SIZE = 4096;

    final int descriptor;

    /** The array that the program has lent as a buffer, which is never used but must outlive the stream. */
    Pointer lent = Pointer.NULL;

    private final World world;
    private final int flags;
    private ByteBuffer output = ByteBuffer.allocate(0);
    private byte[] input = {};
    private int position;
    private Buffering buffering;
    private boolean isAtEnd;
    private boolean hasFailed;

    /** Runs before the program waits for input, so that a prompt is seen. */
    private final Runnable beforeWaiting;

    Stream(World world, int descriptor, int flags, Runnable beforeWaiting) {
        this.world = world;
        this.descriptor = descriptor;
        this.flags = flags;
        this.beforeWaiting = beforeWaiting;
        buffering = descriptor == 2 ? Buffering.NONE : world.isTerminal(descriptor) ? Buffering.LINE : Buffering.FULL;
    }

    Runnable checkpoint() {
        byte[] savedOutput = Arrays.copyOf(output.array(), output.position());
        byte[] savedInput = Arrays.copyOfRange(input, position, input.length);
        Buffering savedBuffering = buffering;
        Pointer savedLent = lent;
        boolean wasAtEnd = isAtEnd;
        boolean hadFailed = hasFailed;
        return () -> {
            output.clear().put(savedOutput);
            input = savedInput;
            position = 0;
            buffering = savedBuffering;
            lent = savedLent;
            isAtEnd = wasAtEnd;
            hasFailed = hadFailed;
        };
    }

    void setBuffering(Buffering mode) {
        buffering = mode;
    }

    boolean isAtEnd() {
        return isAtEnd;
    }

    boolean hasFailed() {
        return hasFailed;
    }

    void clearIndicators() {
        isAtEnd = false;
        hasFailed = false;
    }

    boolean isInteractive() {
        return buffering != Buffering.FULL;
    }

    /** Whether there is output that input may not follow until it is flushed. */
    boolean isWriting() {
        return output.position() > 0 && OpenFlags.reads(flags);
    }

    private SystemError failed(SystemError error) {
        hasFailed = true;
        return error;
    }

    /** The next byte, which stays unread, or {@link #END}. */
    int peek() {
        return position < input.length || fill() ? input[position] & 0xFF : END;
    }

    int read() {
        int next = peek();
        if (next != END) position++;
        return next;
    }

    /** Up to {@code limit} bytes of what is buffered, and none only at the end. */
    byte[] readSome(long limit) {
        if (peek() == END) return new byte[0];
        int start = position;
        position += (int) Math.min(limit, input.length - position);
        return Arrays.copyOfRange(input, start, position);
    }

    /** The bytes up to and including a delimiter, but no more than {@code limit}. */
    byte[] readThrough(int delimiter, long limit) {
        var bytes = new ByteArrayOutputStream();
        while (bytes.size() < limit && peek() != END) {
            int next = read();
            bytes.write(next);
            if (next == delimiter) break;
        }
        return bytes.toByteArray();
    }

    private boolean fill() {
        if (!OpenFlags.reads(flags)) throw failed(Errno.EBADF.error());
        if (isAtEnd) return false;
        if (isInteractive()) beforeWaiting.run();
        try {
            input = world.read(descriptor, buffering == Buffering.NONE ? 1 : BUFFER_SIZE);
        } catch (SystemError error) {
            throw failed(error);
        }
        position = 0;
        isAtEnd = input.length == 0;
        return !isAtEnd;
    }

    /** Gives the byte as {@code ungetc} does. */
    int unread(byte value) {
        if (position == 0) {
            byte[] longer = new byte[input.length + 1];
            System.arraycopy(input, 0, longer, 1, input.length);
            input = longer;
            position = 1;
        } else if (input[position - 1] != value) {
            // The world's answer may be kept for a replay.
            input = input.clone();
        }
        input[--position] = value;
        isAtEnd = false;
        return value & 0xFF;
    }

    void write(byte[] bytes) {
        makeRoom(bytes.length).put(bytes);
        flushIfDue(buffering == Buffering.LINE && hasNewline(bytes));
    }

    /** Gives the byte as {@code fputc} does. */
    int write(byte value) {
        makeRoom(1).put(value);
        flushIfDue(buffering == Buffering.LINE && value == '\n');
        return value & 0xFF;
    }

    private ByteBuffer makeRoom(int size) {
        if (!OpenFlags.writes(flags)) throw failed(Errno.EBADF.error());
        if (position < input.length) seek(0, FROM_HERE);
        if (output.remaining() < size)
            output = ByteBuffer.allocate(BUFFER_SIZE + Math.max(size, BUFFER_SIZE))
                    .put(output.flip());
        return output;
    }

    private void flushIfDue(boolean endsLine) {
        if (endsLine || output.position() >= BUFFER_SIZE || buffering == Buffering.NONE) flush();
    }

    private static boolean hasNewline(byte[] bytes) {
        for (byte value : bytes) {
            if (value == '\n') return true;
        }
        return false;
    }

    void flush() {
        if (output.position() == 0) return;
        byte[] bytes = Arrays.copyOf(output.array(), output.position());
        output.clear();
        try {
            world.write(descriptor, bytes);
        } catch (SystemError error) {
            throw failed(error);
        }
    }

    long tell() {
        boolean appends = (flags & OpenFlags.APPEND) != 0 && (output.position() > 0 || !OpenFlags.reads(flags));
        return world.seek(descriptor, 0, appends ? FROM_END : FROM_HERE)
                + output.position()
                - (input.length - position);
    }

    void seek(long offset, int whence) {
        flush();
        world.seek(descriptor, whence == FROM_HERE ? offset - (input.length - position) : offset, whence);
        position = input.length;
        isAtEnd = false;
    }

    void close() {
        try {
            flush();
        } finally {
            world.close(descriptor);
        }
    }
}
