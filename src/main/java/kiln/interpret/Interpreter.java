package kiln.interpret;

import java.util.Arrays;
import java.util.Objects;
import kiln.interpret.Routine.Segment;
import kiln.ir.Block;
import kiln.ir.Function;
import kiln.ir.Instruction;
import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.ir.Program;
import kiln.machine.Failure;
import kiln.machine.Fault;
import kiln.machine.Floats;
import kiln.machine.Integers;
import kiln.machine.Machine;
import kiln.machine.Memory;
import kiln.machine.Operator;
import kiln.machine.Origin;
import kiln.machine.Pointers;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.machine.program.Exits;
import kiln.machine.program.Rebound;
import kiln.options.Tier;
import org.jspecify.annotations.Nullable;

/** The first tier: runs the IR, counts what runs, and hands hot functions and loops to a {@link Compiler}. */
public final class Interpreter {
    /** Arguments are shown for this many of a fault's innermost calls. */
    public static final int DESCRIBED_CALLS = 32;

    private final Machine machine;
    private final Program program;
    private final Compiler.@Nullable Factory factory;
    private final long callThreshold;
    private final long loopThreshold;
    private @Nullable Compiler compiler;
    private boolean isInterpretingOnly;

    /** The instruction that a call of {@code exit} has last come out of. */
    private @Nullable Instruction exiting;

    private @Nullable Routine[] routines = new Routine[64];

    public Interpreter(Machine machine, Program program, Tier tier, Compiler.@Nullable Factory factory) {
        this.machine = machine;
        this.program = program;
        this.factory = factory;
        if (factory == null || tier == Tier.INTERPRETER) {
            callThreshold = Long.MAX_VALUE;
            loopThreshold = Long.MAX_VALUE;
        } else {
            callThreshold = tier == Tier.JIT ? 0 : factory.callThreshold();
            loopThreshold = tier == Tier.JIT ? 0 : factory.loopThreshold();
        }
    }

    public Machine machine() {
        return machine;
    }

    public boolean canCompile() {
        return callThreshold != Long.MAX_VALUE;
    }

    /** Does some work without compiled code, so that a fault finds the arguments of every call. */
    public void withoutCompiledCode(Runnable work) {
        boolean outer = isInterpretingOnly;
        isInterpretingOnly = true;
        try {
            work.run();
        } finally {
            isInterpretingOnly = outer;
        }
    }

    public Program program() {
        return program;
    }

    /**
     * Runs a function in whichever tier suits it, with its arguments and result in {@code Machine.words}. The caller
     * counts the depth and adds its site to any fault.
     */
    public void call(Function function, int site) {
        Routine routine = decoded(function);
        if (routine == null) {
            // The number of arguments is unknown until the body is lowered, and lowering may overwrite them.
            long[] arguments = machine.words.clone();
            routine = routine(function, site);
            System.arraycopy(arguments, 0, machine.words, 0, routine.parameterWords);
        }
        run(routine, !isInterpretingOnly);
    }

    /** As {@link #call}, but in the interpreter, for compiled code that cannot proceed. The body must be lowered. */
    public void interpret(Function function) {
        run(routine(function, 0), false);
    }

    /** Makes later calls run the given code or, if it is null, be interpreted until the function is hot again. */
    public void install(Function function, Compiler.@Nullable Code code) {
        Routine routine = routine(function, 0);
        routine.code = code;
        routine.heat = 0;
    }

    /** Makes the code run whenever a block is reached. */
    public void installLoop(Function function, Block header, Compiler.LoopCode code) {
        routine(function, 0).segments[header.number()].loopCode = code;
    }

    /** Forgets the compiled loop entries of a function, so that its loops are offered again once they are hot. */
    public void discardLoops(Function function) {
        for (Segment segment : routine(function, 0).segments) {
            segment.loopCode = null;
            segment.loopHeat = 0;
        }
    }

    /** Runs a function that has no arguments and will not be called again. */
    public void runOnce(Function function) {
        run(new Routine(function, function.body(0)), !isInterpretingOnly);
    }

    private @Nullable Routine decoded(Function function) {
        return function.number() < routines.length ? routines[function.number()] : null;
    }

    private Routine routine(Function function, int site) {
        Routine routine = decoded(function);
        if (routine != null) return routine;
        routine = new Routine(function, function.body(site));
        if (function.number() >= routines.length) routines = Arrays.copyOf(routines, function.number() * 2);
        routines[function.number()] = routine;
        return routine;
    }

    private Compiler compiler() {
        if (compiler == null) compiler = Objects.requireNonNull(factory).create(this);
        return compiler;
    }

    private void run(Routine routine, boolean mayCompile) {
        if (mayCompile && routine.code == null && ++routine.heat > callThreshold) offer(routine);
        if (mayCompile && routine.code != null) {
            try {
                routine.code.run();
            } catch (Exits.Exit exit) {
                exiting = null;
                throw exit.leavingCompiledCode();
            }
            return;
        }
        long[] frame = routine.spareFrames.isEmpty() ? routine.template.clone() : routine.spareFrames.removeLast();
        System.arraycopy(machine.words, 0, frame, 0, routine.parameterWords);
        try {
            execute(routine, frame, mayCompile);
        } catch (Exits.Exit exit) {
            if (exiting == null) exit.leavingCompiledCode();
            else HeldPointers.note(exit, machine, routine.body, exiting, frame);
            exiting = null;
            throw exit;
        }
        routine.spareFrames.add(frame);
    }

    private void offer(Routine routine) {
        if (routine.heat < 2 * routine.refusedAt) return;
        routine.code = compiler().compile(routine.function);
        if (routine.code == null) routine.refusedAt = routine.heat;
    }

    private void execute(Routine routine, long[] frame, boolean mayCompile) {
        Segment segment = routine.segments[0];
        while (true) {
            if (segment.loopCode != null && mayCompile) {
                segment.block.compiledEntries++;
                int resume = segment.loopCode.run(frame);
                if (resume == Compiler.LoopCode.RETURNED) return;
                // Code that stops where it started cannot proceed, so that block is interpreted.
                boolean hasMoved = resume != segment.block.number();
                segment = routine.segments[resume];
                if (hasMoved) {
                    if (segment.loopCode == null) heat(routine, segment);
                    continue;
                }
            }
            segment.block.executions++;
            Segment next = executeBlock(segment, frame);
            if (next == null) return;
            if (next.block.number() <= segment.block.number() && mayCompile) heat(routine, next);
            segment = next;
        }
    }

    /** Counts an arrival at a loop's header, or at a block that compiled code has stopped at. */
    private void heat(Routine routine, Segment segment) {
        if (++segment.loopHeat > loopThreshold) offerLoop(routine, segment);
    }

    private void offerLoop(Routine routine, Segment header) {
        if (header.loopCode == null && header.loopHeat >= 2 * header.refusedAt) {
            Compiler.LoopCode code = compiler().compileLoop(routine.function, header.block);
            if (code != null) header.loopCode = code;
            else header.refusedAt = header.loopHeat;
        }
    }

    /** Runs one block and gives the next, or null once the function has returned. */
    @Nullable
    Segment executeBlock(Segment segment, long[] frame) {
        for (Node node : segment.nodes) {
            int first = node.first;
            int result = node.result;
            switch (node.opcode) {
                case NUMBER -> frame[result] = node.bits;
                case MOVE_1 -> frame[result] = frame[first];
                case MOVE_2 -> System.arraycopy(frame, first, frame, result, 2);
                case MOVE_3 -> setPointer(frame, result, frame[first], frame[first + 1], frame[first + 2]);
                case ADD_I32 -> frame[result] = Integers.addI32(frame[first], frame[node.second], node.site);
                case ADD_U64 -> frame[result] = frame[first] + frame[node.second];
                case INTEGER_BINARY ->
                    frame[result] = Integers.apply(
                            (Operator) node.detail, node.type, frame[first], frame[node.second], node.site);
                case FLOAT_BINARY -> frame[result] = floating(node, frame[first], frame[node.second]);
                case FLIP_BITS -> frame[result] = frame[first] ^ node.bits;
                case COMPARE ->
                    frame[result] = ((Relation) node.detail).holds(node.type, frame[first], frame[node.second]) ? 1 : 0;
                case WRAP -> frame[result] = node.type.wrap(frame[first]);
                case CONVERT ->
                    frame[result] = Floats.convert((Scalar) node.detail, node.type, frame[first], node.site);
                case SUBOBJECT ->
                    setObject(frame, result, frame[first] + node.bits, (int) frame[first + 1] + node.offset, node.size);
                case ADVANCE, ADVANCE_UNSIGNED -> advance(node, frame);
                case REBOUND -> rebound(node, frame);
                case DIFFERENCE -> frame[result] = difference(node, frame);
                case POINTERS_EQUAL, POINTERS_ORDERED -> frame[result] = comparePointers(node, frame) ? 1 : 0;
                case IS_NOT_NULL -> frame[result] = frame[first] != 0 ? 1 : 0;
                case CHECK_OBJECT, CHECK_ACCESS, CHECK_BOUNDS -> check(node, frame);
                case LOAD_NUMBER -> frame[result] = machine.memory.readNumber(node.type, readable(node, frame));
                case LOAD_POINTER -> loadPointer(readable(node, frame), frame, result);
                case LOAD_WIDE -> loadWide(readable(node, frame), frame, result);
                case STORE -> store(node, frame);
                case BEGIN -> {
                    long id = machine.lifetimes.begin((Origin) node.detail, node.site);
                    setObject(frame, result, id, machine.blocks.address(id), node.size);
                }
                case END -> machine.blocks.end(frame[first], node.site);
                case OBJECT -> ObjectOperations.execute(machine, program, node, frame);
                case STEP -> machine.step(node.site);
                case CALL, CALL_INDIRECT -> call(node, frame);
                case INVOKE -> invoke(node, frame);
                case JUMP -> {
                    return segment.successors[0];
                }
                case BRANCH -> {
                    return segment.successors[frame[first] != 0 ? 0 : 1];
                }
                case SWITCH -> {
                    int index = Arrays.binarySearch((long[]) node.detail, frame[first]);
                    return segment.successors[index >= 0 ? index : segment.successors.length - 1];
                }
                case RETURN -> pass(node, frame);
                case FAIL -> throw ((Failure) node.detail).at(node.site);
            }
        }
        return null;
    }

    private static void setPointer(long[] frame, int at, long id, long address, long bounds) {
        frame[at] = id;
        frame[at + 1] = address;
        frame[at + 2] = bounds;
    }

    private static void setObject(long[] frame, int at, long id, int address, int size) {
        setPointer(frame, at, id, address, Pointers.bounds(address, address + size));
    }

    private static void advance(Node node, long[] frame) {
        int address = (int) frame[node.first + 1];
        long bounds = frame[node.first + 2];
        int low = Pointers.low(bounds);
        int high = Pointers.high(bounds);
        int moved = node.opcode == Node.Opcode.ADVANCE
                ? Pointers.advance(address, low, high, frame[node.second], node.size, node.site)
                : Pointers.advanceUnsigned(address, low, high, frame[node.second], node.size, node.site);
        setPointer(frame, node.result, frame[node.first], moved, bounds);
    }

    private long floating(Node node, long left, long right) {
        Operator operator = (Operator) node.detail;
        return machine.isProgram()
                ? Floats.unchecked(operator, node.type, left, right)
                : Floats.apply(operator, node.type, left, right, node.site);
    }

    private void rebound(Node node, long[] frame) {
        long id = frame[node.first];
        int address = (int) frame[node.first + 1];
        long old = frame[node.first + 2];
        long bounds =
                ((Rebound) node.detail).bounds(machine, id, address, Pointers.low(old), Pointers.high(old), node.site);
        setPointer(frame, node.result, id, (long) address + node.offset, bounds);
    }

    private long difference(Node node, long[] frame) {
        if (machine.isProgram()) {
            int address = (int) frame[node.first + 1];
            int other = (int) frame[node.second + 1];
            machine.programMemory()
                    .addresses
                    .checkDifference(
                            frame[node.first],
                            address,
                            frame[node.first + 2],
                            frame[node.second],
                            other,
                            frame[node.second + 2],
                            node.site);
            return ((long) address - other) / node.size;
        }
        return Pointers.difference(
                frame[node.first],
                (int) frame[node.first + 1],
                Pointers.low(frame[node.first + 2]),
                frame[node.second],
                (int) frame[node.second + 1],
                Pointers.low(frame[node.second + 2]),
                node.size,
                node.site);
    }

    private boolean comparePointers(Node node, long[] frame) {
        Relation relation = (Relation) node.detail;
        int address = (int) frame[node.first + 1];
        int other = (int) frame[node.second + 1];
        if (node.opcode == Node.Opcode.POINTERS_EQUAL) {
            boolean equal = machine.equal(frame[node.first], address, frame[node.second], other, node.site);
            return equal == (relation == Relation.EQUAL);
        }
        machine.checkOrdered(frame[node.first], frame[node.second], node.site);
        return relation.holds(Integer.compare(address, other));
    }

    private void check(Node node, long[] frame) {
        long id = frame[node.first];
        int address = (int) frame[node.first + 1];
        int high = Pointers.high(frame[node.first + 2]);
        if (node.opcode == Node.Opcode.CHECK_BOUNDS ? address < high : machine.designatesObject(id, address, high))
            return;
        if (node.opcode == Node.Opcode.CHECK_ACCESS) machine.recoverAccess(id, address, high, node.site);
        else machine.recoverObject(id, address, high, node.site);
    }

    /** The address that a load reads, once it has been checked. */
    private int readable(Node node, long[] frame) {
        long id = frame[node.first] + node.bits;
        int address = (int) frame[node.first + 1] + node.offset;
        if (node.access != null) machine.programMemory().scalars.checkLoad(id, address, node.access, node.site);
        else if (!machine.memory.isReadable(id, address)) throw machine.faults.unreadable(id, address, node.site);
        return address;
    }

    private void loadPointer(int address, long[] frame, int result) {
        Memory memory = machine.memory;
        setPointer(frame, result, memory.readId(address), memory.read64(address), memory.readBounds(address));
    }

    private void loadWide(int address, long[] frame, int result) {
        frame[result] = machine.memory.read64(address);
        frame[result + 1] = machine.memory.read64(address + 8);
    }

    private void store(Node node, long[] frame) {
        long id = frame[node.first] + node.bits;
        int address = (int) frame[node.first + 1] + node.offset;
        if (node.access != null) machine.programMemory().scalars.checkStore(id, address, node.access, node.site);
        else mark(node, id, address);
        write(node, frame, address);
    }

    private void mark(Node node, long id, int address) {
        Memory memory = machine.memory;
        Operation.StoreMode mode = (Operation.StoreMode) node.detail;
        if (mode == Operation.StoreMode.ASSIGN && !memory.isWritable(id, address)) {
            throw machine.faults.unwritable(id, address, node.site);
        } else if (mode == Operation.StoreMode.ASSIGN_OR_CREATE && !memory.isWritable(id, address)) {
            machine.recoverCreatingWrite(id, address, node.site);
        }
        if (mode == Operation.StoreMode.INITIALISE_CONST) memory.markConst(id, address);
        else memory.markInitialised(id, address);
    }

    private void write(Node node, long[] frame, int address) {
        Memory memory = machine.memory;
        int value = node.second;
        if (node.type == Scalar.POINTER) {
            memory.writePointer(address, frame[value], (int) frame[value + 1], frame[value + 2]);
        } else if (node.type == Scalar.WIDE) {
            memory.write64(address, frame[value]);
            memory.write64(address + 8, frame[value + 1]);
        } else {
            memory.writeNumber(node.type, address, frame[value]);
        }
    }

    private void invoke(Node node, long[] frame) {
        pass(node, frame);
        try {
            ((Intrinsic) node.detail).apply(machine, node.site);
        } catch (Exits.Exit exit) {
            exiting = node.instruction;
            throw exit;
        }
        receive(node, frame);
    }

    private void call(Node node, long[] frame) {
        Routine callee = node.callee != null ? node.callee : resolve(node, frame);
        machine.enter(node.site);
        int outerCall = machine.blocks.userCall;
        if (node.isUserCall) machine.blocks.userCall = node.site;
        pass(node, frame);
        try {
            run(callee, !isInterpretingOnly);
        } catch (Fault fault) {
            throw fault.through(node.site, describe(callee, node, frame, fault));
        } catch (Exits.Exit exit) {
            exiting = node.instruction;
            throw exit;
        }
        machine.blocks.userCall = outerCall;
        machine.leave();
        receive(node, frame);
    }

    private Routine resolve(Node node, long[] frame) {

        if (node.instruction.operation() instanceof Operation.CallIndirect(var profile)) {
            Function target = program.function(frame[node.first], node.site);
            profile.record(target);
            return routine(target, node.site);
        }
        node.isUserCall = !machine.sites.isLibrary(node.instruction.site());
        node.callee = routine(((Operation.Call) node.instruction.operation()).callee(), node.site);
        return node.callee;
    }

    private @Nullable String describe(Routine callee, Node node, long[] frame, Fault fault) {
        if (fault.calls().size() >= DESCRIBED_CALLS) return null;
        pass(node, frame);
        return callee.function.source().describeArguments(machine.words);
    }

    private void pass(Node node, long[] frame) {
        long[] words = machine.words;
        int[] arguments = node.arguments;
        for (int i = 0; i < arguments.length; i++) words[i] = frame[arguments[i]];
    }

    private void receive(Node node, long[] frame) {
        for (int i = 0; i < node.size; i++) frame[node.result + i] = machine.words[i];
    }
}
