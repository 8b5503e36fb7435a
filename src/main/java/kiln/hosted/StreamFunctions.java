package kiln.hosted;

import static kiln.hosted.Routine.action;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import kiln.machine.Pointer;
import kiln.machine.Scalar;
import org.jspecify.annotations.Nullable;

/** C 7.21: {@code <stdio.h>}, apart from formatted input and output. */
final class StreamFunctions {
    private static final int BUFSIZ = 8192;
    private static final int CREATION_MODE = 0b110_110_110;
    private static final List<Stream.Buffering> BUFFERINGS =
            List.of(Stream.Buffering.FULL, Stream.Buffering.LINE, Stream.Buffering.NONE);

    private final Streams streams;
    private final World world;

    StreamFunctions(Streams streams, World world) {
        this.streams = streams;
        this.world = world;
    }

    @Nullable
    Routine find(String name) {
        return switch (name) {
            case "fopen" -> call -> streams.open(call, open(call), OpenFlags.ofMode(call.string(1)));
            case "fdopen" -> call -> streams.open(call, (int) call.integer(0), OpenFlags.ofMode(call.string(1)));
            case "freopen" -> this::reopen;
            case "tmpfile" -> this::openTemporary;
            case "fclose" -> action(call -> streams.close(call, call.pointer(0)));
            case "fflush" ->
                call -> call.pointer(0).isNull() ? streams.flushAll() ? 0 : Stream.END : flush(call.stream(0));
            case "setvbuf" -> action(call -> streams.setBuffer(call, buffering(call.integer(2)), call.integer(3)));
            case "setbuf" ->
                action(call -> streams.setBuffer(
                        call, call.pointer(1).isNull() ? Stream.Buffering.NONE : Stream.Buffering.FULL, BUFSIZ));
            case "setlinebuf" -> action(call -> call.stream(0).setBuffering(Stream.Buffering.LINE));
            case "flockfile", "funlockfile", "ftrylockfile" -> action(call -> call.stream(0));
            case "fwide" -> call -> call.integer(1);
            case "fileno" -> call -> call.stream(0).descriptor;
            case "feof" -> call -> call.stream(0).isAtEnd();
            case "ferror" -> call -> call.stream(0).hasFailed();
            case "clearerr" -> action(call -> call.stream(0).clearIndicators());
            case "ftell", "ftello" -> call -> call.stream(0).tell();
            case "fseek", "fseeko" -> action(call -> call.stream(0).seek(call.integer(1), (int) call.integer(2)));
            case "fgetpos" ->
                action(call -> call.store(
                        call.pointer(1), 0, Scalar.I64, call.stream(0).tell()));
            case "fsetpos" ->
                action(call -> call.stream(0).seek(call.load(call.pointer(1), 0, Scalar.I64), Stream.FROM_START));
            case "rewind" -> action(call -> rewind(call.stream(0)));
            default -> findTransfer(name);
        };
    }

    private @Nullable Routine findTransfer(String name) {
        return switch (name) {
            case "fgetc", "getc" -> call -> call.input(0).read();
            case "getchar" -> call -> call.standardStream(0).read();
            case "fgetwc", "getwc" -> call -> readWide(call, call.input(0));
            case "getwchar" -> call -> readWide(call, call.standardStream(0));
            case "ungetc" ->
                call -> call.integer(0) == Stream.END
                        ? Stream.END
                        : call.input(1).unread((byte) call.integer(0));
            case "ungetwc" -> call -> (int) call.integer(0) == Stream.END ? Stream.END : unreadWide(call);
            case "fgets" -> StreamFunctions::readLine;
            case "getline" -> call -> readGrowing(call, '\n', call.input(2));
            case "getdelim" -> call -> readGrowing(call, (int) call.integer(2), call.input(3));
            case "fread" -> StreamFunctions::readArray;
            case "fputc", "putc" -> call -> call.stream(1).write((byte) call.integer(0));
            case "putchar" -> call -> call.standardStream(1).write((byte) call.integer(0));
            case "fputwc", "putwc" -> call -> write(call.stream(1), encoded(call), call.integer(0));
            case "putwchar" -> call -> write(call.standardStream(1), encoded(call), call.integer(0));
            case "fputs" -> call -> write(call.stream(1), call.string(0), 1);
            case "fputws" ->
                call -> write(
                        call.stream(1), call.locale().encode(call.wideText(0).read()), 1);
            case "puts" -> call -> write(call.standardStream(1), call.string(0) + '\n');
            case "perror" -> StreamFunctions::printError;
            case "fwrite" -> StreamFunctions::writeArray;
            default -> null;
        };
    }

    private int open(Call call) {
        return world.open(call.path(0), OpenFlags.ofMode(call.string(1)), CREATION_MODE);
    }

    /** The stream keeps its descriptor, so that redirecting {@code stdout} also redirects {@code write(1, ...)}. */
    private Pointer reopen(Call call) {
        Stream old = call.stream(2);
        old.flush();
        if (!call.pointer(0).isNull()) {
            int opened = open(call);
            world.duplicate(opened, old.descriptor);
            world.close(opened);
        }
        return streams.attach(call.pointer(2), old.descriptor, OpenFlags.ofMode(call.string(1)));
    }

    private Pointer openTemporary(Call call) {
        String path = "/tmp/tmpf" + FileFunctions.uniqueSuffix(world);
        int descriptor = FileFunctions.createPrivate(world, path);
        world.remove(path);
        return streams.open(call, descriptor, OpenFlags.READ_WRITE);
    }

    private static int flush(Stream stream) {
        stream.flush();
        return 0;
    }

    private static Stream.Buffering buffering(long mode) {
        if (mode < 0 || mode >= BUFFERINGS.size()) throw Errno.EINVAL.error();
        return BUFFERINGS.get((int) mode);
    }

    private static void rewind(Stream stream) {
        stream.clearIndicators();
        stream.seek(0, Stream.FROM_START);
    }

    private static String encoded(Call call) {
        return call.locale().encode(Character.toString(Characters.codePoint((int) call.integer(0))));
    }

    private static int readWide(Call call, Stream stream) {
        if (stream.peek() == Stream.END) return Stream.END;
        byte[] bytes = stream.readThrough(Stream.END, call.locale().sequenceLength(stream.peek()));
        return call.locale()
                .decode(new String(bytes, StandardCharsets.ISO_8859_1))
                .codePointAt(0);
    }

    private static long unreadWide(Call call) {
        String bytes = encoded(call);
        for (int i = bytes.length() - 1; i >= 0; i--) call.input(1).unread((byte) bytes.charAt(i));
        return call.integer(0);
    }

    private static Pointer readLine(Call call) {
        long size = call.integer(1);
        if (size <= 0) return Pointer.NULL;
        call.requireRoom(call.pointer(0), size);
        byte[] line = call.input(2).readThrough('\n', size - 1);
        if (line.length == 0 && size > 1) return Pointer.NULL;
        call.write(call.pointer(0), 0, Arrays.copyOf(line, line.length + 1));
        return call.pointer(0);
    }

    private static long readGrowing(Call call, int delimiter, Stream stream) {
        byte[] line = stream.readThrough(delimiter, Long.MAX_VALUE);
        Pointer buffer = call.loadPointer(call.pointer(0), 0);
        if (buffer.isNull() || call.load(call.pointer(1), 0, Scalar.U64) <= line.length) {
            call.free(buffer);
            buffer = call.allocate(2L * line.length + 1);
            call.storePointer(call.pointer(0), 0, buffer);
            call.store(call.pointer(1), 0, Scalar.U64, 2L * line.length + 1);
        }
        call.write(buffer, 0, Arrays.copyOf(line, line.length + 1));
        return line.length == 0 ? Stream.END : line.length;
    }

    private static long arraySize(Call call) {
        boolean overflows = Math.unsignedMultiplyHigh(call.integer(1), call.integer(2)) != 0;
        long size = overflows ? -1 : call.integer(1) * call.integer(2);
        call.requireRoom(call.pointer(0), size);
        return size;
    }

    private static long readArray(Call call) {
        long size = arraySize(call);
        Stream stream = call.input(3);
        long done = 0;
        try {
            while (done < size && stream.peek() != Stream.END) {
                byte[] part = stream.readSome(size - done);
                call.write(call.pointer(0), done, part);
                done += part.length;
            }
        } catch (SystemError error) {
            call.setErrno(error.errno());
        }
        return done == 0 ? 0 : done / call.integer(1);
    }

    private static long writeArray(Call call) {
        byte[] bytes = call.readRepresentation(call.pointer(0), arraySize(call));
        try {
            call.stream(3).write(bytes);
            return bytes.length == 0 ? 0 : call.integer(2);
        } catch (SystemError error) {
            call.setErrno(error.errno());
            return 0;
        }
    }

    private static int printError(Call call) {
        String subject = call.pointer(0).isNull() ? "" : call.string(0);
        return write(
                call.standardStream(2),
                (subject.isEmpty() ? "" : subject + ": ") + Errno.describe(call.errno()) + '\n');
    }

    /** Writes narrow text, and gives its length. */
    static int write(Stream stream, String text) {
        stream.write(text.getBytes(StandardCharsets.ISO_8859_1));
        return text.length();
    }

    private static long write(Stream stream, String text, long result) {
        write(stream, text);
        return result;
    }
}
