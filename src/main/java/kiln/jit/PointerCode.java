package kiln.jit;

import static kiln.optimise.Opcode.CHECK_AWAKE;
import static kiln.optimise.Opcode.CHECK_BOUNDS;
import static kiln.optimise.Opcode.CHECK_OBJECT;

import java.lang.classfile.Opcode;
import java.util.ArrayList;
import java.util.List;
import kiln.ir.Operation;
import kiln.machine.Pointers;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.machine.program.Rebound;
import kiln.optimise.Node;

/** Generates pointer arithmetic, comparison and checks. See {@link Pointers} for the encoding. */
final class PointerCode {
    private final Draft draft;
    private final Members members;

    PointerCode(Draft draft) {
        this.draft = draft;
        members = draft.members;
    }

    void subobject(Node node) {
        Address base = draft.pointer(node.input(0));
        Expression id = base.id().plus(Pointers.viewStep(node.view));
        draft.bind(node, Address.around(id, base.address(), node.offset, node.bits, node.size));
    }

    void advance(Node node) {
        Address start = draft.pointer(node.input(0));
        Expression count = draft.shared(node.input(1));
        int stride = node.size;
        if (!node.isSafe) {
            String method = node.type == Scalar.U64 ? "advanceUnsigned" : "advance";
            Expression slow = members.call(
                    Pointers.class,
                    method,
                    start.address(),
                    start.low(),
                    start.high(),
                    count,
                    Expression.of(stride),
                    draft.site(node));
            draft.failIf(outOfBounds(node, start, count), slow);
        }
        Expression distance = count instanceof Expression.Literal literal
                ? Expression.of((int) (literal.bits * stride))
                : stride == 1 ? count.toInt() : count.toInt().apply(Opcode.IMUL, Expression.of(stride));
        draft.bind(node, start.at(draft.define(start.address().apply(Opcode.IADD, distance))));
    }

    private List<Condition> outOfBounds(Node node, Address start, Expression count) {
        Node pointer = node.input(0);
        Node index = node.input(1);
        int stride = node.size;
        List<Condition> conditions = new ArrayList<>(3);
        if (pointer.hasKnownBounds() && stride > 0) {
            long least = node.type == Scalar.U64 ? 0 : -pointer.bits / stride;
            if (index.minimum < least) conditions.add(Condition.of(count, Relation.LESS, least));
            if (index.maximum > pointer.size / stride)
                conditions.add(Condition.of(count, Relation.GREATER, pointer.size / stride));
            return conditions;
        }
        boolean mayBeNegative = index.minimum < 0 && node.type != Scalar.U64;
        if (!index.isWithin(mayBeNegative ? Integer.MIN_VALUE : 0, Integer.MAX_VALUE)) {
            conditions.add(
                    mayBeNegative
                            ? Condition.of(count.toInt().toLong(), Relation.NOT_EQUAL, count)
                            : Condition.of(count.shiftedRight(Integer.SIZE - 1), Relation.NOT_EQUAL, 0));
        }
        Expression distance = index.isConstant()
                ? Expression.of(index.bits * stride)
                : stride == 1 ? count : count.apply(Opcode.LMUL, Expression.of((long) stride));
        boolean mayBePositive = index.maximum > 0 || node.type == Scalar.U64;
        if (stride > 0 ? mayBePositive : mayBeNegative)
            conditions.add(exceeds(distance, Relation.GREATER, start.high(), start));
        if (stride > 0 ? mayBeNegative : mayBePositive)
            conditions.add(exceeds(distance, Relation.LESS, start.low(), start));
        return conditions;
    }

    private static Condition exceeds(Expression distance, Relation relation, Expression bound, Address start) {
        return Condition.of(
                distance, relation, bound.apply(Opcode.ISUB, start.address()).toLong());
    }

    Expression difference(Node node) {
        Address left = draft.pointer(node.input(0));
        Address right = draft.pointer(node.input(1));
        Expression stride = Expression.of(node.size);
        List<Condition> differ = List.of(
                Condition.of(left.id(), Relation.NOT_EQUAL, right.id()),
                Condition.of(left.low(), Relation.NOT_EQUAL, right.low()));
        if (left.bounds() != right.bounds() && draft.machine.isProgram()) {
            draft.recoverIf(
                    differ,
                    Statement.call(members.callOn(
                            draft.machine.programMemory().addresses,
                            "checkDifference",
                            left.id(),
                            left.address(),
                            left.bounds(),
                            right.id(),
                            right.address(),
                            right.bounds(),
                            draft.site(node))));
        } else if (left.bounds() != right.bounds()) {
            draft.failIf(
                    differ,
                    members.call(
                            Pointers.class,
                            "difference",
                            left.id(),
                            left.address(),
                            left.low(),
                            right.id(),
                            right.address(),
                            right.low(),
                            stride,
                            draft.site(node)));
        }
        Expression bytes = left.address().apply(Opcode.ISUB, right.address());
        boolean shifts = Integer.bitCount(node.size) == 1;
        return (shifts
                        ? bytes.apply(Opcode.ISHR, Expression.of(Integer.numberOfTrailingZeros(node.size)))
                        : bytes.apply(Opcode.IDIV, stride))
                .toLong();
    }

    /** Makes any check now. The condition itself has no effect. */
    Condition compare(Node node) {
        Address left = draft.pointer(node.input(0));
        Address right = draft.pointer(node.input(1));
        Relation relation = node.relation();
        Condition byAddress = Condition.of(left.address(), relation, right.address());
        if (left.id() == right.id() || (relation.isEquality() && (isNull(left) || isNull(right)))) return byAddress;
        List<Condition> differ = List.of(Condition.of(left.id(), Relation.NOT_EQUAL, right.id()));
        if (!relation.isEquality()) {
            draft.recoverIf(
                    differ,
                    Statement.call(
                            members.callOn(draft.machine, "checkOrdered", left.id(), right.id(), draft.site(node))));
            return byAddress;
        }
        Expression.Local distance = draft.define(left.address().apply(Opcode.IXOR, right.address()));
        Expression equal = members.callOn(
                draft.machine, "equal", left.id(), left.address(), right.id(), right.address(), draft.site(node));
        draft.recoverIf(differ, new Statement(Statement.Kind.CALL, distance, equal.plus(-1)));
        return Condition.of(distance, relation, 0);
    }

    private static boolean isNull(Address pointer) {
        return pointer.id() instanceof Expression.Literal id && id.bits == 0;
    }

    void rebound(Node node) {
        Rebound step = (Rebound) node.detail;
        Address start = draft.pointer(node.input(0));
        Expression address = draft.share(start.address().plus(step.offset()));
        Expression general = members.callOn(
                step,
                "bounds",
                members.object(draft.machine),
                start.id(),
                start.address(),
                start.low(),
                start.high(),
                draft.site(node));
        Condition isShort = Condition.of(
                start.high().apply(Opcode.ISUB, start.address()), Relation.LESS, (long) step.offset() + step.size());
        switch (step.kind()) {
            case REQUIRE -> {
                draft.failIf(isShort, general);
                draft.bind(node, start);
            }
            case FIT, MEMBER -> {
                Expression.Local bounds = draft.define(
                        step.kind() == Rebound.Kind.FIT
                                ? start.bounds()
                                : Address.pack(address, address.plus(step.size())));
                draft.recoverIf(List.of(isShort), new Statement(Statement.Kind.CALL, bounds, general));
                draft.bind(node, Address.packed(start.id(), address, bounds));
            }
            case REST -> draft.bind(node, Address.packed(start.id(), address, draft.call(general)));
            case BLOCK -> {
                boolean stays = step.offset() == 0;
                Expression bounds = members.call(
                        Rebound.class,
                        "block",
                        members.object(draft.machine.blocks),
                        start.id(),
                        address,
                        stays ? start.low() : address,
                        stays ? start.high() : address);
                draft.bind(node, Address.packed(start.id(), address, draft.define(bounds)));
            }
        }
    }

    void downcast(Node node) {
        Operation.Downcast downcast = (Operation.Downcast) node.detail;
        Address start = draft.pointer(node.input(0));
        Expression address = draft.share(start.address().plus(-downcast.offset()));
        Expression shape = members.object(downcast.shape(), Shape.class);
        Expression bounds =
                draft.call(members.callOn(draft.machine, "locate", start.id(), address, shape, draft.site(node)));
        draft.bind(node, Address.packed(start.id(), address, bounds));
    }

    void check(Node node) {
        Address pointer = draft.pointer(node.input(0));
        List<Condition> conditions = new ArrayList<>(2);
        if (!node.input(0).isDereferenceable())
            conditions.add(Condition.of(pointer.address(), Relation.GREATER_EQUAL, pointer.high()));
        String check = node.opcode == CHECK_OBJECT || node.opcode == CHECK_BOUNDS ? "checkObject" : "checkAccess";
        Expression slow =
                members.callOn(draft.machine, check, pointer.id(), pointer.address(), pointer.high(), draft.site(node));
        if (node.opcode == CHECK_BOUNDS) {
            draft.failIf(conditions, slow);
            return;
        }
        conditions.add(
                node.opcode == CHECK_AWAKE
                        ? Condition.of(draft.metDormant, Relation.NOT_EQUAL, 0)
                        : isNotLive(pointer));
        if (node.opcode != CHECK_OBJECT) draft.recoverIf(conditions, Statement.call(slow));
        else
            draft.recoverIf(
                    conditions,
                    Statement.call(slow),
                    new Statement(Statement.Kind.PERFORM, draft.metDormant, Expression.of(1)));
    }

    private Condition isNotLive(Address pointer) {
        Expression slot = pointer.id().shiftedRight(Pointers.SLOT_SHIFT).toInt().and(Pointers.SLOT_LIMIT - 1);
        Expression generation = members.get(draft.machine.blocks, "generations").element(Opcode.IALOAD, slot);
        return Condition.of(
                generation,
                Relation.NOT_EQUAL,
                pointer.id().shiftedRight(Pointers.GENERATION_SHIFT).toInt());
    }
}
