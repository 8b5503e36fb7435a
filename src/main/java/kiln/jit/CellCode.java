package kiln.jit;

import static java.util.Objects.requireNonNull;

import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.util.List;
import kiln.ir.Operation.StoreMode;
import kiln.machine.Cells;
import kiln.machine.Chunks;
import kiln.machine.Memory;
import kiln.machine.Pointers;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.machine.program.CellAccess;
import kiln.machine.program.CellType;
import kiln.optimise.Node;
import kiln.optimise.Provenance;
import org.jspecify.annotations.Nullable;

/** Generates loads and stores: the predicates and accessors of {@link Memory} in line, and the machine's slow paths. */
final class CellCode {
    /** Where a cell is, and the id of the pointer that reaches it. */
    record Cell(Expression id, Expression address) {
        /** What the shadow holds if the cell is initialised and writable. */
        Expression tag() {
            return id instanceof Expression.Literal
                    ? id.toInt().and(Character.MAX_VALUE)
                    : id.toInt().to(TypeKind.CHAR);
        }
    }

    private final Draft draft;
    private final Members members;
    private final Memory memory;

    CellCode(Draft draft) {
        this.draft = draft;
        members = draft.members;
        memory = draft.machine.memory;
    }

    private Cell cellOf(Node node) {
        Address pointer = draft.pointer(node.input(0));
        return new Cell(
                pointer.id().plus(Pointers.viewStep(node.view)),
                draft.share(pointer.address().plus(node.offset)));
    }

    Expression shadow(Cell cell) {
        return members.get(memory, "shadow").element(Opcode.CALOAD, cell.address());
    }

    /** Gives the cell the id's view, and one of the states that {@link Cells} defines. */
    void mark(Cell cell, int state) {
        setShadow(cell, cell.id().toInt().plus(state - Cells.READY));
    }

    void setShadow(Cell cell, Expression value) {
        draft.perform(members.get(memory, "shadow").setElement(Opcode.CASTORE, cell.address(), value));
    }

    /** Comes with whatever may leave a cell that a pointer reaches uninitialised, const or absent. */
    void forgetChunk(Node pointer, Cell cell) {
        Node block = Provenance.block(pointer);
        if (draft.machine.isProgram()
                || (block.opcode == kiln.optimise.Opcode.BEGIN
                        && block.origin().shape().size() < Chunks.SIZE)) return;
        draft.perform(members.get(memory.chunks, "entries")
                .setElement(Opcode.BASTORE, cell.address().shiftedRight(Chunks.BITS), Expression.of(0)));
    }

    Condition isNotWritable(Cell cell) {
        return Condition.of(shadow(cell).or(Cells.INITIALISED), Relation.NOT_EQUAL, cell.tag());
    }

    /** Whether a new object may need more than its cells marked: they are neither writable, nor vacant and in no union. */
    Condition mayResist(Cell cell) {
        Expression state = draft.define(shadow(cell));
        Expression tag = draft.share(cell.tag());
        Expression unlessVacant =
                state.and(~(Cells.DESTROYED | Cells.HEIGHT)).apply(Opcode.IOR, tag.plus(-Cells.READY));
        Expression unlessWritable = state.or(Cells.INITIALISED).apply(Opcode.IXOR, tag);
        return Condition.of(unlessVacant.apply(Opcode.IMUL, unlessWritable), Relation.NOT_EQUAL, 0);
    }

    /** A state or tag that is no longer writable if it is initialised. */
    static Expression readOnly(Expression state) {
        return state.apply(
                Opcode.IAND, state.and(Cells.INITIALISED).shiftedLeft(1).apply(Opcode.IXOR, Expression.of(-1)));
    }

    /** What turns an uninitialised state outside a union into {@link Cells#UNSET_CONST}; 0 for any other. */
    static Expression stepToUnsetConst(Expression state) {
        Expression allOnesIfUnset =
                state.apply(Opcode.IXOR, Expression.of(Cells.WRITABLE)).plus(-1).apply(Opcode.ISHR, Expression.of(31));
        return allOnesIfUnset.and(Cells.UNSET_CONST - Cells.WRITABLE);
    }

    private Expression fault(String kind, Cell cell, Node node) {
        return members.callOn(draft.machine.faults, kind, cell.id(), cell.address(), draft.site(node));
    }

    /** A slow path of a program's access, which may return. */
    private Expression prepare(String method, Cell cell, Node node) {
        return members.callOn(
                draft.machine.programMemory().scalars,
                method,
                cell.id(),
                cell.address(),
                members.object(requireNonNull(node.access)),
                draft.site(node));
    }

    void load(Node node) {
        Cell cell = cellOf(node);
        if (node.access == null) {
            draft.failIf(
                    Condition.of(shadow(cell).or(Cells.WRITABLE), Relation.NOT_EQUAL, cell.tag()),
                    fault("unreadable", cell, node));
        } else {
            Condition differs = Condition.of(
                    shadow(cell).or(Cells.WRITABLE | CellType.LOOSE), Relation.NOT_EQUAL, node.access.readable());
            draft.recoverIf(List.of(differs), Statement.call(prepare("prepareLoad", cell, node)));
        }
        read(node, cell.address(), page(cell.address()));
    }

    void peek(Node node) {
        Expression address = cellOf(node).address();
        read(node, address, members.callOn(memory, "page", address));
    }

    void state(Node node) {
        Cell cell = cellOf(node);
        if (node.access != null) {
            Expression found = draft.define(shadow(cell));
            Expression.Local state = draft.define(found.and(Cells.INITIALISED).or(Cells.WRITABLE));
            Condition differs = Condition.of(found.or(CellType.STATE_BITS), Relation.NOT_EQUAL, node.access.readable());
            draft.recoverIf(
                    List.of(differs), new Statement(Statement.Kind.CALL, state, prepare("prepareCopy", cell, node)));
            draft.bind(node, draft.define(state.toLong()));
            return;
        }
        Expression missing = draft.define(shadow(cell).apply(Opcode.IXOR, cell.tag()));
        draft.failIf(Condition.of(missing, Relation.GREATER_EQUAL, Cells.READY), fault("unreadable", cell, node));
        draft.bind(
                node,
                draft.define(Expression.of(Cells.READY)
                        .apply(Opcode.ISUB, missing.and(Cells.INITIALISED))
                        .toLong()));
    }

    private Expression word(Expression address) {
        return members.get(memory, "data").element(Opcode.LALOAD, address.shiftedRight(3));
    }

    private Expression page(Expression address) {
        return members.get(memory, "provenance").element(Opcode.AALOAD, address.shiftedRight(Memory.PAGE_BITS));
    }

    private Expression entry(Expression address) {
        return draft.define(address.and((1 << Memory.PAGE_BITS) - Long.BYTES).shiftedRight(2));
    }

    private void read(Node node, Expression address, Expression pageOfAddress) {
        Expression word = word(address);
        if (node.type == Scalar.POINTER) {
            Expression page = draft.define(pageOfAddress);
            Expression entry = entry(address);
            draft.bindWords(
                    node,
                    List.of(page.element(Opcode.LALOAD, entry), word, page.element(Opcode.LALOAD, entry.plus(1))));
        } else if (node.type == Scalar.WIDE) {
            draft.bindWords(node, List.of(word, word(address.plus(Long.BYTES))));
        } else {
            Expression bits = node.type.size() == Long.BYTES ? word : word.apply(Opcode.LSHR, address.shiftedLeft(3));
            draft.bindWords(node, List.of(IntegerCode.wrap(node.type, bits)));
        }
    }

    /** A program's store. An assignment expects an initialised cell, so that a loop of them leaves the shadow alone. */
    private void prepareStore(Cell cell, Node node, CellAccess access, @Nullable Expression state) {
        boolean marks = state != null || node.mode() != StoreMode.ASSIGN;
        // A new object may take the place of one that has ended.
        int ignored = node.mode() == StoreMode.ASSIGN ? Cells.INITIALISED : Cells.INITIALISED | CellType.ENDED;
        Condition differs = marks
                ? Condition.of(shadow(cell).or(ignored), Relation.NOT_EQUAL, access.written() | ignored)
                : Condition.of(shadow(cell), Relation.NOT_EQUAL, access.written());
        draft.recoverIf(List.of(differs), Statement.call(prepare("prepareStore", cell, node)));
        if (marks)
            setShadow(
                    cell, state == null ? Expression.of(access.written()) : state.plus(access.written() - Cells.READY));
        write(node, cell.address());
    }

    void store(Node node) {
        Cell cell = cellOf(node);
        if (node.access != null) {
            prepareStore(cell, node, node.access, null);
            return;
        }
        switch (node.mode()) {
            case INITIALISE -> mark(cell, Cells.READY);
            case INITIALISE_CONST -> mark(cell, Cells.INITIALISED);
            // While the slow path is not taken, HotSpot knows that a loop leaves the shadow alone.
            case ASSIGN ->
                draft.recoverIf(
                        List.of(Condition.of(shadow(cell), Relation.NOT_EQUAL, cell.tag())),
                        check("checkWrite", cell, node));
            case ASSIGN_OR_CREATE -> {
                draft.recoverIf(List.of(mayResist(cell)), check("checkCreatingWrite", cell, node));
                mark(cell, Cells.READY);
            }
        }
        write(node, cell.address());
    }

    private Statement check(String method, Cell cell, Node node) {
        return Statement.call(members.callOn(draft.machine, method, cell.id(), cell.address(), draft.site(node)));
    }

    void overwrite(Node node) {
        write(node, cellOf(node).address());
    }

    void put(Node node) {
        Cell cell = cellOf(node);
        if (node.access != null) {
            prepareStore(cell, node, node.access, draft.shared(node.input(2)).toInt());
            return;
        }
        if (node.mode() == StoreMode.ASSIGN) {
            draft.failIf(isNotWritable(cell), fault("unwritable", cell, node));
            forgetChunk(node.input(0), cell);
        }
        Expression state = draft.shared(node.input(2)).toInt();
        if (node.mode() == StoreMode.INITIALISE_CONST) state = readOnly(state);
        setShadow(cell, cell.id().toInt().plus(-Cells.READY).apply(Opcode.IADD, state));
        write(node, cell.address());
    }

    private void write(Node node, Expression address) {
        List<Expression> words = draft.words(node.input(1));
        if (node.type == Scalar.POINTER) {
            Expression.Local page = draft.define(page(address));
            Statement create = new Statement(Statement.Kind.PERFORM, page, members.callOn(memory, "newPage", address));
            draft.recoverIf(List.of(new Condition(Opcode.IFNULL, page)), create);
            Expression entry = entry(address);
            draft.perform(page.setElement(Opcode.LASTORE, entry, words.getFirst()));
            draft.perform(page.setElement(Opcode.LASTORE, entry.plus(1), words.getLast()));
            setWord(address, words.get(1));
        } else if (node.type.size() >= Long.BYTES) {
            for (int i = 0; i < words.size(); i++) setWord(address.plus((long) i * Long.BYTES), words.get(i));
        } else {
            Expression shift = address.shiftedLeft(3);
            Expression old = draft.define(word(address));
            Expression changed = old.apply(Opcode.LSHR, shift)
                    .apply(Opcode.LXOR, words.getFirst())
                    .and(-1L >>> -(node.type.size() * Byte.SIZE));
            setWord(address, old.apply(Opcode.LXOR, changed.apply(Opcode.LSHL, shift)));
        }
    }

    private void setWord(Expression address, Expression value) {
        draft.perform(members.get(memory, "data").setElement(Opcode.LASTORE, address.shiftedRight(3), value));
    }
}
