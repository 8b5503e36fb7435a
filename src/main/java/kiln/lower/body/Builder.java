package kiln.lower.body;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import kiln.ir.Block;
import kiln.ir.Body;
import kiln.ir.Instruction;
import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.machine.Failure;
import kiln.machine.Operator;
import kiln.machine.Pointer;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.machine.Site;
import kiln.machine.Sites;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** Appends instructions to a body. Blocks are numbered as they are placed, so only loops jump backwards. */
public final class Builder {
    /** A place in the code, which may be jumped to before it is placed. */
    static final class Label {
        private record Edge(Block from, int index) {}

        private final List<Edge> pending = new ArrayList<>(2);
        private @Nullable Block block;
    }

    private static final int LONG_BLOCK = 400;
    private static final Operation MOVE = new Operation.Move();
    private static final Operation JUMP = new Operation.Jump();
    private static final Operation BRANCH = new Operation.Branch();

    public final Body body;

    /** The innermost loop of the source that the code is in. */
    Location loop = Location.NONE;

    private final BitSet begun = new BitSet();
    private final Sites sites;
    private final Object routine;
    private Site lastSite;

    /** Null while the code is unreachable, when instructions are dropped. */
    private @Nullable Block current;

    Builder(Body body, Sites sites, Object routine) {
        this.body = body;
        this.sites = sites;
        this.routine = routine;
        lastSite = sites.none;
        current = body.newBlock();
    }

    @Nullable
    Block currentBlock() {
        return current;
    }

    /** Whether a register points to a local object of this body. */
    boolean isBegun(int register) {
        return begun.get(register);
    }

    boolean isReachable() {
        return current != null;
    }

    /** Notes that the scope of the variable in a register ends here. */
    void endVariable(int register) {
        for (Block block : body.blocks().reversed()) {
            if (block.instructions().isEmpty()) continue;
            body.locals().add(new Body.Local(register, block.instructions().getLast()));
            return;
        }
    }

    Site site(Location location) {
        if (lastSite == sites.none || !lastSite.location().equals(location)) lastSite = sites.at(location, routine);
        return lastSite;
    }

    private void add(Operation operation, int result, Site site, int... operands) {
        if (current != null) current.instructions().add(new Instruction(operation, result, site, operands));
        if (operation instanceof Operation.Begin) begun.set(result);
        boolean takesStep = operation instanceof Operation.Step || operation instanceof Operation.Call;
        if (takesStep && loop.isKnown() && site.location().isKnown()) sites.placeInLoop(site, loop);
    }

    /** An instruction that has no result. */
    public void perform(Operation operation, Location location, int... operands) {
        add(operation, Instruction.NONE, site(location), operands);
    }

    /** An instruction that has a result and may fail. */
    public int compute(Operation operation, RegisterKind kind, Location location, int... operands) {
        int result = body.newRegister(kind);
        add(operation, result, site(location), operands);
        return result;
    }

    /** An instruction that has a result and cannot fail. */
    int pure(Operation operation, RegisterKind kind, int... operands) {
        int result = body.newRegister(kind);
        add(operation, result, sites.none, operands);
        return result;
    }

    /** An instruction that has a result unless {@code kind} is null. */
    int call(Operation operation, @Nullable RegisterKind kind, Location location, int... operands) {
        int result = kind == null ? Instruction.NONE : body.newRegister(kind);
        add(operation, result, site(location), operands);
        return result;
    }

    public int invoke(Intrinsic intrinsic, @Nullable RegisterKind kind, Location location, int... operands) {
        return call(new Operation.Invoke(intrinsic), kind, location, operands);
    }

    public int integer(long value) {
        return pure(new Operation.Number(value, 0), RegisterKind.INTEGER);
    }

    int address(Pointer pointer) {
        return pure(new Operation.Address(pointer), RegisterKind.POINTER);
    }

    /** Zero or null. */
    public int zero(RegisterKind kind) {
        return kind == RegisterKind.POINTER ? address(Pointer.NULL) : pure(new Operation.Number(0, 0), kind);
    }

    public int binary(Operator operator, Scalar type, int left, int right, Location location) {
        return compute(new Operation.Binary(operator, type), RegisterKind.of(type), location, left, right);
    }

    public int compare(Relation relation, Scalar type, int left, int right) {
        return pure(new Operation.Compare(relation, type), RegisterKind.INTEGER, left, right);
    }

    public void move(int target, int source) {
        add(MOVE, target, sites.none, source);
    }

    public int copy(int source) {
        return pure(MOVE, body.kind(source), source);
    }

    /** Adds an instruction without operands to a finished block, just before its terminator. */
    int computeIn(Block block, Operation operation, RegisterKind kind, Location location) {
        int result = body.newRegister(kind);
        block.instructions().add(block.instructions().size() - 1, new Instruction(operation, result, site(location)));
        return result;
    }

    /** Adds code that does not branch to a finished block, just before its terminator. */
    void appendTo(Block block, Runnable action) {
        Block resumed = current;
        Instruction terminator = block.instructions().removeLast();
        current = block;
        action.run();
        block.instructions().add(terminator);
        current = resumed;
    }

    /** Adds an instruction without operands just after the step that a function starts with. */
    public int computeOnEntry(Operation operation, RegisterKind kind) {
        int result = body.newRegister(kind);
        List<Instruction> entry = body.blocks().getFirst().instructions();
        entry.add(Math.min(entry.size(), 1), new Instruction(operation, result, sites.none));
        return result;
    }

    /** Continues at a label that no later code jumps to. */
    void place(Label label) {
        jump(label);
        if (!label.pending.isEmpty()) placeLoop(label);
    }

    /** Keeps blocks short enough for a long function to be compiled in pieces. */
    void endLongBlock() {
        if (current != null && current.instructions().size() > LONG_BLOCK) place(new Label());
    }

    /** Continues at a label that later code jumps back to. */
    void placeLoop(Label label) {
        jump(label);
        current = body.newBlock();
        label.block = current;
        for (Label.Edge edge : label.pending) edge.from().successors().set(edge.index(), current);
    }

    /** Sends the jumps to a label that will never be placed to another, which has not been placed yet. */
    void redirect(Label from, Label to) {
        to.pending.addAll(from.pending);
    }

    void jump(Label target) {
        terminate(JUMP, new int[0], List.of(target));
    }

    void branch(int condition, Label whenTrue, Label whenFalse) {
        terminate(BRANCH, new int[] {condition}, List.of(whenTrue, whenFalse));
    }

    /** Jumps to the label of the equal value, which are in ascending order, or else to the last label. */
    void select(int value, List<Long> values, List<Label> targets) {
        terminate(new Operation.Switch(values), new int[] {value}, targets);
    }

    /** Runs the action only if the condition holds. */
    public void when(int condition, Runnable action) {
        Label taken = new Label();
        Label after = new Label();
        branch(condition, taken, after);
        place(taken);
        action.run();
        place(after);
    }

    /** Runs the action for each index from {@code start} up to {@code end}. These are not counted as steps. */
    void repeat(int start, int end, Location location, IntConsumer action) {
        Label header = new Label();
        Label round = new Label();
        Label after = new Label();
        int index = copy(start);
        placeLoop(header);
        branch(compare(Relation.LESS, Scalar.I64, index, end), round, after);
        place(round);
        action.accept(index);
        move(index, binary(Operator.ADD, Scalar.U64, index, integer(1), location));
        jump(header);
        place(after);
    }

    /** Returns the register's value, or nothing if it is {@code NONE}. */
    public void leave(int result) {
        terminate(new Operation.Return(), result == Instruction.NONE ? new int[0] : new int[] {result}, List.of());
    }

    public void fail(Failure failure, Location location) {
        perform(new Operation.Fail(failure), location);
        current = null;
    }

    private void terminate(Operation operation, int[] operands, List<Label> targets) {
        if (current == null) return;
        add(operation, Instruction.NONE, sites.none, operands);
        for (Label target : targets) {
            if (target.block == null)
                target.pending.add(new Label.Edge(current, current.successors().size()));
            current.successors().add(target.block == null ? current : target.block);
        }
        current = null;
    }
}
