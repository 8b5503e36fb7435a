package kiln.jit;

import static kiln.optimise.Opcode.BINARY;
import static kiln.optimise.Opcode.STEP;

import java.lang.classfile.Opcode;
import kiln.ir.Program;
import kiln.ir.RegisterKind;
import kiln.machine.Relation;
import kiln.optimise.Node;
import org.jspecify.annotations.Nullable;

/** Generates the code for each node within a block. */
final class NodeCode {
    private final Draft draft;
    private final Program program;
    private final boolean mayGoStale;
    private final IntegerCode integers;
    private final FloatCode floats;
    private final PointerCode pointers;
    private final CellCode cells;
    private final ObjectCode objects;
    private final CallCode calls;

    /** By node number, the comparisons that a branch can make for itself. */
    private final @Nullable Condition[] conditions;

    NodeCode(Draft draft, Program program, int nodes, boolean mayGoStale) {
        this.draft = draft;
        this.program = program;
        this.mayGoStale = mayGoStale;
        integers = new IntegerCode(draft);
        floats = new FloatCode(draft);
        pointers = new PointerCode(draft);
        cells = new CellCode(draft);
        objects = new ObjectCode(draft, cells);
        calls = new CallCode(draft);
        conditions = new Condition[nodes];
    }

    /** With {@code staysOnStack}, the node's one user is in its block, and evaluates it in place. */
    void generate(Node node, boolean staysOnStack) {
        boolean continuesRun = node.opcode == STEP || (node.opcode == BINARY && node.type.isFloating());
        if (node.hasEffect() && !continuesRun) floats.checkResults();
        Expression value = translate(node);
        if (value == null) return;
        if (!staysOnStack) conditions[node.number] = null;
        draft.bind(node, staysOnStack ? value : draft.share(value));
    }

    void endBlock() {
        floats.checkResults();
    }

    /** The test that an integer is not 0. */
    Condition truthOf(Node node) {
        Condition condition = node.isConstant() ? null : conditions[node.number];
        return condition != null ? condition : Condition.of(draft.number(node), Relation.NOT_EQUAL, 0);
    }

    /** Gives the value of a number that has yet to be bound. It reads no memory and cannot fail. */
    private @Nullable Expression translate(Node node) {
        return switch (node.opcode) {
            case BINARY -> node.type.isFloating() ? floats.binary(node) : integers.binary(node);
            case NARROW -> draft.shared(node.input(0));
            case NEGATE ->
                draft.number(node.input(0)).apply(node.kind == RegisterKind.FLOAT ? Opcode.FNEG : Opcode.DNEG);
            case CONVERT -> floats.convert(node);
            case REINTERPRET ->
                draft.fromBits(node.valueKind(), draft.words(node.input(0)).getFirst());
            case COMPARE -> truth(node, integers.compare(node));
            case COMPARE_POINTERS -> truth(node, pointers.compare(node));
            case IS_NOT_NULL ->
                truth(node, Condition.of(draft.pointer(node.input(0)).address(), Relation.NOT_EQUAL, 0));
            case IS_STALE ->
                mayGoStale || !draft.unit.isPolished ? draft.review().toLong() : Expression.of(0L);
            case SELECT ->
                new Expression.Choice(truthOf(node.input(0)), draft.number(node.input(1)), draft.number(node.input(2)));
            case UNION_STEP ->
                draft.call(draft.members.callOn(node.detail, "next", draft.number(node.input(0)), draft.site(node)));
            case DIFFERENCE -> pointers.difference(node);
            case CHECK_RELEASE -> objects.checkRelease(node);
            case VIRTUAL_TARGET ->
                draft.members.callOn(program, "virtualTarget", draft.number(node.input(0)), Expression.of(node.offset));
            default -> {
                perform(node);
                yield null;
            }
        };
    }

    private Expression truth(Node node, Condition condition) {
        conditions[node.number] = condition;
        return new Expression.Choice(condition, Expression.of(1L), Expression.of(0L));
    }

    private void perform(Node node) {
        switch (node.opcode) {
            case STEP -> draft.uncharged = Steps.after(draft.uncharged, node.position);
            case SUBOBJECT -> pointers.subobject(node);
            case ADVANCE -> pointers.advance(node);
            case REBOUND -> pointers.rebound(node);
            case DOWNCAST -> pointers.downcast(node);
            case CHECK_OBJECT, CHECK_ACCESS, CHECK_AWAKE, CHECK_BOUNDS -> pointers.check(node);
            case LOAD -> cells.load(node);
            case STORE -> cells.store(node);
            case STATE -> cells.state(node);
            case PEEK -> cells.peek(node);
            case PUT -> cells.put(node);
            case OVERWRITE -> cells.overwrite(node);
            case REQUIRE_CELL -> objects.requireCell(node);
            case REQUIRE_LIVE -> objects.requireLive(node);
            case BEGIN -> objects.begin(node);
            case END -> objects.release(node, "end");
            case END_IF_BEGUN -> objects.endIfBegun(node);
            case FREE -> objects.release(node, "free");
            case LIFETIME -> objects.lifetime(node);
            case ACTIVATE -> objects.activate(node);
            case COPY -> objects.copy(node);
            case ALLOCATE -> objects.allocate(node);
            case CALL, CALL_INDIRECT -> calls.call(node);
            case INVOKE -> calls.invoke(node);
            default -> throw new IllegalArgumentException(node.opcode.name());
        }
    }
}
