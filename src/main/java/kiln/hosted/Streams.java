package kiln.hosted;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kiln.machine.Pointer;
import org.jspecify.annotations.Nullable;

/** The program's open streams. Each has an object for its {@code FILE*} to point to, which ends when the stream is closed. */
final class Streams {
    private static final int FILE_SIZE = 216;

    /** Where the object points to a buffer that the program has lent, which is then no leak. */
    private static final int BUFFER_MEMBER = 56;

    /** In glibc's first member. Libraries that would write straight into the buffer, as fmt does, then call {@code fwrite}. */
    private static final byte UNBUFFERED = 2;

    private static final List<String> STANDARD_NAMES = List.of("stdin", "stdout", "stderr");

    private final World world;
    private final Map<Integer, Stream> byAddress = new LinkedHashMap<>();

    // The stream that was last looked up, and the address of its object.
    private @Nullable Stream latest;
    private int latestAddress;

    Streams(World world) {
        this.world = world;
    }

    /** The variable {@code stdin}, {@code stdout} or {@code stderr}, to which a program may assign. */
    Pointer variable(Call call, int number) {
        return call.staticObject(
                STANDARD_NAMES.get(number),
                Long.BYTES,
                variable -> call.storePointer(
                        variable, 0, open(call, number, number == 0 ? OpenFlags.READ_ONLY : OpenFlags.WRITE_ONLY)));
    }

    Pointer open(Call call, int descriptor, int flags) {
        Pointer file = call.newHandle(FILE_SIZE, "FILE");
        call.write(file, 0, Arrays.copyOf(new byte[] {UNBUFFERED}, FILE_SIZE));
        return attach(file, descriptor, flags);
    }

    Pointer attach(Pointer file, int descriptor, int flags) {
        latest = null;
        byAddress.put(file.address(), new Stream(world, descriptor, flags, this::flushPrompts));
        return file;
    }

    Stream of(Call call, Pointer file) {
        call.requireRoom(file, 1);
        if (latest == null || latestAddress != file.address()) {
            latest = byAddress.get(file.address());
            latestAddress = file.address();
        }
        if (latest == null) throw call.invalid("the argument is not an open stream");
        call.checkBuffer(latest.lent);
        return latest;
    }

    /** C 7.21.5.6: {@code (stream, buffer)}. */
    void setBuffer(Call call, Stream.Buffering mode, long size) {
        Stream stream = of(call, call.pointer(0));
        stream.setBuffering(mode);
        stream.lent = mode == Stream.Buffering.NONE ? Pointer.NULL : call.pointer(1);
        if (!stream.lent.isNull()) call.requireRoom(stream.lent, size);
        call.storePointer(call.pointer(0), BUFFER_MEMBER, stream.lent);
    }

    void checkBuffers(Call call) {
        for (Stream stream : byAddress.values()) call.checkBuffer(stream.lent);
    }

    void close(Call call, Pointer file) {
        Stream stream = of(call, file);
        byAddress.remove(file.address());
        call.endHandle(file);
        stream.close();
    }

    Runnable checkpoint() {
        Map<Integer, Stream> saved = new LinkedHashMap<>(byAddress);
        List<Runnable> restorers =
                saved.values().stream().map(Stream::checkpoint).toList();
        return () -> {
            latest = null;
            byAddress.clear();
            byAddress.putAll(saved);
            restorers.forEach(Runnable::run);
        };
    }

    private void flushPrompts() {
        for (Stream stream : byAddress.values()) {
            if (stream.isInteractive()) stream.flush();
        }
    }

    /** Tells whether every stream could be flushed. */
    boolean flushAll() {
        boolean succeeded = true;
        for (Stream stream : byAddress.values()) {
            try {
                stream.flush();
            } catch (SystemError _) {
                succeeded = false;
            }
        }
        return succeeded;
    }
}
