package kiln.hosted;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import kiln.diagnostic.Unsupported;
import kiln.ir.RegisterKind;
import kiln.lower.intrinsic.ArgumentList;
import kiln.lower.intrinsic.VariadicArguments;
import kiln.machine.Failure;
import kiln.machine.Fault;
import kiln.machine.Machine;
import kiln.machine.Pointer;
import kiln.machine.Problem;
import kiln.machine.Scalar;
import kiln.machine.program.Bytes;
import kiln.machine.program.Exits;
import kiln.model.type.Type;
import kiln.numeric.FloatFormat;
import kiln.numeric.SoftFloat;
import kiln.source.SourceText;

/** One call of a library function: its arguments, and checked access to the program's memory on its behalf. */
final class Call {
    private static final int ENDED_BY_SIGPIPE = 141;

    private final CLibrary library;
    private final Signature signature;
    private final Machine machine;
    private final Bytes bytes;
    private final long[] words;
    private final int site;

    Call(CLibrary library, Signature signature, Machine machine, int site) {
        this.library = library;
        this.signature = signature;
        this.machine = machine;
        this.site = site;
        bytes = machine.programMemory().bytes;
        words = machine.words;
    }

    String name() {
        return signature.name();
    }

    boolean isFromLibrary() {
        return machine.sites.isLibrary(machine.sites.get(site));
    }

    Type resultType() {
        return signature.type().result();
    }

    // Arguments. A program may have declared the function itself, so each is checked against what is asked for.

    long integer(int index) {
        if (isVariadic(index)) return load(variadic(index, RegisterKind.INTEGER), 0, Scalar.I32);
        return words[offset(index, RegisterKind.INTEGER)];
    }

    SoftFloat floating(int index, FloatFormat format) {
        int offset = offset(
                index,
                format.width() > Long.SIZE
                        ? RegisterKind.WIDE
                        : format == FloatFormat.BINARY32 ? RegisterKind.FLOAT : RegisterKind.DOUBLE);
        return new SoftFloat(format, format.width() > Long.SIZE ? words[offset + 1] : 0, words[offset]);
    }

    Pointer pointer(int index) {
        return Pointer.read(words, offset(index, RegisterKind.POINTER));
    }

    private boolean isVariadic(int index) {
        return signature.type().isVariadic() && index >= signature.count();
    }

    private int offset(int index, RegisterKind kind) {
        if (index >= signature.count() || signature.kind(index) != kind) throw misdeclared();
        return signature.offset(index);
    }

    private Pointer variadic(int index, RegisterKind kind) {
        VariadicArguments rest = rest(signature.count());
        int position = index - signature.count();
        if (position >= rest.count() || Signature.kindOf(rest.type(position)) != kind)
            throw invalid("argument " + (index + 1) + " is missing or has the wrong type");
        return rest.address(position);
    }

    Fault misdeclared() {
        return fault(Problem.LIBRARY_DECLARATION, name(), signature.type());
    }

    /** The arguments for the ellipsis, which comes after so many parameters. */
    VariadicArguments rest(int parameters) {
        if (!signature.type().isVariadic() || signature.count() != parameters) throw misdeclared();
        return VariadicArguments.of(machine, Pointer.read(words, signature.offset(parameters)), site);
    }

    /** The remaining arguments of a {@code va_list}, which cannot be used again. */
    VariadicArguments list(int index) {
        return new ArgumentList(machine, pointer(index), site).consume();
    }

    Characters text(int index) {
        return new Characters(this, pointer(index), false);
    }

    Characters wideText(int index) {
        return new Characters(this, pointer(index), true);
    }

    /** A string argument, with one byte in each {@code char}. */
    String string(int index) {
        return text(index).read();
    }

    /** So many bytes of an array argument, one in each {@code char}. */
    String bytes(int index, long size) {
        return new String(read(pointer(index), size), StandardCharsets.ISO_8859_1);
    }

    /** A string argument as the text that its UTF-8 encodes. */
    String path(int index) {
        byte[] text = bytes.string(pointer(index), site);
        return SourceText.decode(text, 0, text.length);
    }

    /** Text as UTF-8, with one byte in each {@code char}. */
    static String narrow(String text) {
        return new String(SourceText.encode(text), StandardCharsets.ISO_8859_1);
    }

    Stream stream(int index) {
        return library.streams.of(this, pointer(index));
    }

    /** A stream that is about to be read. */
    Stream input(int index) {
        Stream stream = stream(index);
        if (stream.isWriting())
            throw invalid("input follows output on this stream, with no fflush or fseek between them");
        return stream;
    }

    Stream standardStream(int number) {
        return library.streams.of(this, loadPointer(library.streams.variable(this, number), 0));
    }

    LocaleFunctions locale() {
        return library.locale;
    }

    EnvironmentVariables environment() {
        return library.environment;
    }

    // Memory.

    long load(Pointer pointer, long offset, Scalar type) {
        long value = bytes.load(pointer, offset, type, site);
        note(pointer, offset, type.size(), false);
        return value;
    }

    int character(Pointer pointer, long offset) {
        int value = bytes.character(pointer, offset, site);
        note(pointer, offset, 1, false);
        return value;
    }

    void store(Pointer pointer, long offset, Scalar type, long value) {
        bytes.store(pointer, offset, type, value, site);
        note(pointer, offset, type.size(), true);
    }

    Pointer loadPointer(Pointer pointer, long offset) {
        return bytes.loadPointer(pointer, offset, site);
    }

    void storePointer(Pointer pointer, long offset, Pointer value) {
        bytes.storePointer(pointer, offset, value, site);
    }

    SoftFloat loadFloating(Pointer pointer, FloatFormat format) {
        long high = format == FloatFormat.X87 ? load(pointer, Long.BYTES, Scalar.U16) : 0;
        return new SoftFloat(format, high, load(pointer, 0, format == FloatFormat.BINARY32 ? Scalar.U32 : Scalar.U64));
    }

    void storeFloating(Pointer pointer, SoftFloat value) {
        if (value.format() == FloatFormat.X87) store(pointer, Long.BYTES, Scalar.U64, value.high());
        store(pointer, 0, value.format() == FloatFormat.BINARY32 ? Scalar.U32 : Scalar.U64, value.low());
    }

    /** An empty array may be null, as C2y allows and every implementation accepts. */
    void requireRoom(Pointer pointer, long size) {
        if (size != 0 || !pointer.isNull()) bytes.require(pointer, 0, size, site);
    }

    void checkBuffer(Pointer buffer) {
        if (!buffer.isNull() && !machine.blocks.isLive(buffer.id()))
            throw fault(machine.faults.ended(Problem.BUFFER_ENDED, buffer.id()));
    }

    byte[] read(Pointer pointer, long size) {
        byte[] data = size == 0 ? new byte[0] : bytes.read(pointer, size, site);
        note(pointer, 0, size, false);
        return data;
    }

    /** Bytes for output, where those of an object's padding may have any value. */
    byte[] readRepresentation(Pointer pointer, long size) {
        byte[] data = size == 0 ? new byte[0] : bytes.readRepresentation(pointer, size, site);
        note(pointer, 0, size, false);
        return data;
    }

    void write(Pointer pointer, long offset, byte[] data) {
        if (data.length > 0) bytes.write(pointer, offset, data, data.length, site);
        note(pointer, offset, data.length, true);
    }

    /** The index of the first byte with a value, or else the limit, which is unsigned. */
    long find(Pointer pointer, int wanted, long limit) {
        long index = limit == 0 ? 0 : bytes.find(pointer, wanted, limit, site);
        note(pointer, 0, index == limit ? index : index + 1, false);
        return index;
    }

    void copy(Pointer target, Pointer source, long size) {
        if (size != 0) bytes.move(target, source, size, false, site);
        note(source, 0, size, false);
        note(target, 0, size, true);
    }

    /** C17 6.7.3.1: the library's accesses count like any other while the block of a {@code restrict} pointer runs. */
    private void note(Pointer pointer, long offset, long size, boolean writes) {
        machine.restrictions().access(pointer.id(), pointer.address() + (int) offset, size, writes, site);
    }

    void checkApart(Pointer target, long targetSize, Pointer source, long sourceSize) {
        bytes.checkDisjoint(name(), target, targetSize, source, sourceSize, site);
    }

    Pointer allocate(long size) {
        Pointer block = machine.programMemory().heap.malloc(size, site);
        if (block.isNull()) throw Errno.ENOMEM.error();
        return block;
    }

    void free(Pointer block) {
        machine.programMemory().heap.free(block, site);
    }

    /** An object that the library lends to the program until {@link #endHandle}. It is no leak if that never comes. */
    Pointer newHandle(int size, String name) {
        return machine.programMemory().heap.newHandle(size, name, site);
    }

    void endHandle(Pointer handle) {
        machine.blocks.end(handle.id(), site);
    }

    /** The library's own object of this name, which starts as zeros and is then given to {@code initialiser}. */
    Pointer staticObject(String name, int size, Consumer<Pointer> initialiser) {
        Pointer object = library.statics.get(name);
        if (object == null) {
            object = machine.programMemory().heap.newStatic(size, name);
            library.statics.put(name, object);
            initialiser.accept(object);
        }
        return object;
    }

    Pointer staticText(String text) {
        return staticObject(
                '"' + text + '"', text.length() + 1, object -> new Characters(this, object, false).write(0, text));
    }

    /** A new array of the pointers, followed by a null one. */
    Pointer staticArray(String name, List<Pointer> elements) {
        Pointer array = machine.programMemory().heap.newStatic((elements.size() + 1) * Long.BYTES, name);
        for (int i = 0; i < elements.size(); i++) storePointer(array, (long) i * Long.BYTES, elements.get(i));
        return array;
    }

    // Failures.

    Pointer errnoAddress() {
        return staticObject("errno", Integer.BYTES, _ -> {});
    }

    int errno() {
        return (int) load(errnoAddress(), 0, Scalar.I32);
    }

    void setErrno(Errno errno) {
        // Otherwise a program whose reader has gone, as with `| head`, might print for ever.
        if (errno == Errno.EPIPE) throw new Exits.Exit(ENDED_BY_SIGPIPE, false, null);
        store(errnoAddress(), 0, Scalar.I32, errno.number);
    }

    Fault fault(Problem problem, Object... values) {
        return problem.at(site, values);
    }

    Fault fault(Failure failure) {
        return failure.at(site);
    }

    /** The breach of a precondition that has no problem of its own. */
    Fault invalid(String what) {
        return fault(Problem.PRECONDITION, name(), what);
    }

    Unsupported unsupported(String what) {
        return new Unsupported(
                machine.sites
                        .get(machine.blocks.userCall != 0 ? machine.blocks.userCall : site)
                        .location(),
                what);
    }
}
