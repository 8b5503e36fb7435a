package kiln.optimise;

import java.util.Objects;
import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.machine.Operator;
import kiln.machine.Origin;
import kiln.machine.Pointer;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.machine.program.CellAccess;
import org.jspecify.annotations.Nullable;

/**
 * One operation, and the value that it defines. There are no use lists: a pass {@linkplain #replaceWith replaces} a
 * node, and its users follow the forwarding when they next read an input.
 */
@SuppressWarnings("NullAway.Init") // Which fields are set depends on the opcode.
public final class Node {
    static final Node[] NO_INPUTS = {};

    public Opcode opcode;

    /** Null if the node has no value. */
    public final @Nullable RegisterKind kind;

    public Position position;
    public Scalar type;
    public Object detail;
    public int offset;
    public int view;
    public int size;
    public long bits;

    /** In a program, how a cell is reached. Its check may then retype cells, and return. */
    public @Nullable CellAccess access;

    /** The range of an integer, read as a signed {@code long}. */
    public long minimum = Long.MIN_VALUE;

    public long maximum = Long.MAX_VALUE;

    /** Whether range analysis has shown that the operation cannot fail. */
    public boolean isSafe;

    /** Whether it has also shown that an {@code ADVANCE} stops short of the end. */
    boolean staysWithin;

    public BasicBlock block;

    /** Set by {@link Graph#number}: ascending in reverse postorder. */
    public int number;

    /** Set by {@link DeadCode}. */
    public int uses;

    Node[] inputs;

    /** For the pass that is running: this node's counterpart. */
    @Nullable
    Node copy;

    private @Nullable Node replacement;

    Node(Opcode opcode, @Nullable RegisterKind kind, Node... inputs) {
        this.opcode = opcode;
        this.kind = kind;
        this.inputs = inputs;
    }

    static Node integer(long value) {
        return number(RegisterKind.INTEGER, value, 0);
    }

    static Node number(RegisterKind kind, long bits, long high) {
        Node node = new Node(Opcode.CONSTANT, kind, NO_INPUTS);
        node.bits = bits;
        node.minimum = bits;
        node.maximum = bits;
        node.detail = high;
        return node;
    }

    static Node address(Pointer pointer) {
        Node node = new Node(Opcode.CONSTANT, RegisterKind.POINTER, NO_INPUTS);
        node.detail = pointer;
        return node;
    }

    /** What stands for a value that is never read. */
    static Node zero(RegisterKind kind) {
        return kind == RegisterKind.POINTER ? address(Pointer.NULL) : number(kind, 0, 0);
    }

    /** A node that accesses the cell at an offset and view from its first input. */
    static Node cell(Opcode opcode, Scalar type, int offset, int view, Node... inputs) {
        RegisterKind kind = opcode == Opcode.STATE
                ? RegisterKind.INTEGER
                : opcode == Opcode.LOAD || opcode == Opcode.PEEK ? RegisterKind.of(type) : null;
        Node node = new Node(opcode, kind, inputs);
        node.type = type;
        node.offset = offset;
        node.view = view;
        return node;
    }

    /** A computation on numbers, whose detail is its operator, relation or source type. */
    static Node arithmetic(Opcode opcode, Object detail, Scalar type, Node... inputs) {
        Node node = new Node(opcode, opcode == Opcode.COMPARE ? RegisterKind.INTEGER : RegisterKind.of(type), inputs);
        node.type = type;
        return node.with(detail);
    }

    Node with(Object newDetail) {
        detail = newDetail;
        return this;
    }

    Node at(Position newPosition) {
        position = newPosition;
        return this;
    }

    /** The same operation on the same inputs, in no block. */
    Node duplicate() {
        Node node = new Node(opcode, kind, inputs.length == 0 ? NO_INPUTS : inputs.clone());
        node.position = position;
        node.type = type;
        node.detail = detail;
        node.offset = offset;
        node.view = view;
        node.size = size;
        node.bits = bits;
        node.minimum = minimum;
        node.maximum = maximum;
        node.isSafe = isSafe;
        node.staysWithin = staysWithin;
        node.access = access;
        return node;
    }

    public int inputCount() {
        return inputs.length;
    }

    public Node input(int index) {
        Node input = inputs[index];
        if (input.replacement == null) return input;
        inputs[index] = input.current();
        return inputs[index];
    }

    /** What now stands for this node. */
    Node current() {
        Node node = this;
        while (node.replacement != null) node = node.replacement;
        return node;
    }

    void replaceWith(Node other) {
        replacement = other;
    }

    /** Makes this node use one value wherever it used another. */
    void redirect(Node from, Node to) {
        for (int i = 0; this != to && i < inputs.length; i++) {
            if (input(i) == from) inputs[i] = to;
        }
    }

    public boolean isConstant() {
        return opcode == Opcode.CONSTANT;
    }

    /** Whether two nodes are one value: constants are not shared. */
    boolean isSame(Node other) {
        if (this == other) return true;
        if (!isConstant() || !other.isConstant() || kind != other.kind) return false;
        if (kind != RegisterKind.POINTER) return bits == other.bits && detail.equals(other.detail);
        Pointer first = pointer();
        Pointer second = other.pointer();
        return first.id() == second.id() && first.address() == second.address() && first.bounds() == second.bounds();
    }

    /** Whether the node must run even if its value is not used. */
    public boolean hasEffect() {
        return switch (opcode) {
            case CONSTANT,
                    PARAMETER,
                    PHI,
                    NEGATE,
                    COMPARE,
                    REINTERPRET,
                    SUBOBJECT,
                    IS_NOT_NULL,
                    PEEK,
                    SELECT,
                    NARROW,
                    VIRTUAL_TARGET,
                    IS_STALE -> false;
            default -> !isSafe;
        };
    }

    boolean isVolatile() {
        return access != null && access.isVolatile();
    }

    public boolean isWithin(long low, long high) {
        return minimum >= low && maximum <= high;
    }

    /** The pointer from which this one lies at the constant {@link #baseOffset}. */
    Node base() {
        return opcode == Opcode.SUBOBJECT ? input(0) : this;
    }

    int baseOffset() {
        return opcode == Opcode.SUBOBJECT ? offset : 0;
    }

    int baseView() {
        return opcode == Opcode.SUBOBJECT ? view : 0;
    }

    /** Whether the pointer's bounds are {@code bits} bytes before it and {@code size} after. */
    public boolean hasKnownBounds() {
        return opcode == Opcode.SUBOBJECT || opcode == Opcode.BEGIN;
    }

    /** Whether the pointer is known to be neither null nor past the end. */
    public boolean isDereferenceable() {
        if (opcode == Opcode.ADVANCE) return staysWithin;
        return hasKnownBounds()
                ? size > 0
                : isConstant() && pointer().address() < pointer().high();
    }

    public RegisterKind valueKind() {
        return Objects.requireNonNull(kind);
    }

    public Pointer pointer() {
        return (Pointer) detail;
    }

    public Operator operator() {
        return (Operator) detail;
    }

    public Relation relation() {
        return (Relation) detail;
    }

    public Operation.StoreMode mode() {
        return (Operation.StoreMode) detail;
    }

    public Origin origin() {
        return (Origin) detail;
    }

    public CallSite callSite() {
        return (CallSite) detail;
    }

    public Intrinsic intrinsic() {
        return (Intrinsic) detail;
    }
}
