package kiln.interpret;

import java.util.ArrayList;
import java.util.List;
import kiln.interpret.Node.Opcode;
import kiln.ir.Block;
import kiln.ir.Body;
import kiln.ir.Instruction;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.machine.Operator;
import kiln.machine.Pointers;
import kiln.machine.Scalar;

/** Turns the instructions of one body into nodes. */
final class Decoder {
    private final Body body;
    private final int[] offsets;
    private final int[] assignments;
    private final long[] template;
    private final List<Node> nodes = new ArrayList<>();

    Decoder(Body body) {
        this.body = body;
        offsets = body.frameOffsets();
        template = new long[offsets[body.registerCount()]];
        assignments = new int[body.registerCount()];
        for (int parameter = 0; parameter < body.parameterCount(); parameter++) assignments[parameter]++;
        for (Block block : body.blocks()) {
            for (Instruction instruction : block.instructions()) {
                if (instruction.result() != Instruction.NONE) assignments[instruction.result()]++;
            }
        }
    }

    long[] template() {
        return template;
    }

    int offset(int register) {
        return offsets[register];
    }

    Node[] decode(Block block) {
        nodes.clear();
        for (Instruction instruction : block.instructions()) {
            if (instruction.operation() instanceof Operation.Number number) {
                constant(instruction, number.bits(), number.high());
            } else if (instruction.operation() instanceof Operation.Address(var pointer)) {
                constant(instruction, pointer.id(), pointer.address(), pointer.bounds());
            } else {
                Node node = add(instruction);
                node.opcode = select(instruction, node);
            }
        }
        return nodes.toArray(new Node[0]);
    }

    private void constant(Instruction instruction, long... words) {
        int register = instruction.result();
        for (int i = 0; i < body.kind(register).words(); i++) {
            if (assignments[register] == 1) {
                template[offsets[register] + i] = words[i];
            } else {
                Node node = add(instruction);
                node.opcode = Opcode.NUMBER;
                node.result += i;
                node.bits = words[i];
            }
        }
    }

    private Node add(Instruction instruction) {
        Node node = new Node();
        node.instruction = instruction;
        node.site = instruction.site().number();
        if (instruction.result() != Instruction.NONE) node.result = offsets[instruction.result()];
        if (instruction.operandCount() > 0) node.first = offsets[instruction.operand(0)];
        if (instruction.operandCount() > 1) node.second = offsets[instruction.operand(1)];
        nodes.add(node);
        return node;
    }

    private Opcode select(Instruction instruction, Node node) {
        return switch (instruction.operation()) {
            case Operation.Check check -> check.forAccess() ? Opcode.CHECK_ACCESS : Opcode.CHECK_OBJECT;
            case Operation.CheckBounds _ -> Opcode.CHECK_BOUNDS;
            case Operation.Move _, Operation.Reinterpret _ -> move(body.kind(instruction.result()));
            case Operation.Step _ -> Opcode.STEP;
            case Operation.Return _ -> pass(instruction, 0, node, Opcode.RETURN);
            case Operation.Call _ -> pass(instruction, 0, node, Opcode.CALL);
            case Operation.Jump _ -> Opcode.JUMP;
            case Operation.Branch _ -> Opcode.BRANCH;
            case Operation.Load load -> {
                locate(node, load.type(), load.offset(), load.view());
                node.access = load.access();
                if (load.type() == Scalar.WIDE) yield Opcode.LOAD_WIDE;
                yield load.type() == Scalar.POINTER ? Opcode.LOAD_POINTER : Opcode.LOAD_NUMBER;
            }
            case Operation.Store store -> {
                locate(node, store.type(), store.offset(), store.view());
                node.detail = store.mode();
                node.access = store.access();
                yield Opcode.STORE;
            }
            case Operation.Subobject subobject -> {
                locate(node, Scalar.POINTER, subobject.offset(), subobject.view());
                node.size = subobject.size();
                yield Opcode.SUBOBJECT;
            }
            case Operation.Binary binary -> binary(binary, node);
            case Operation.Compare compare -> {
                node.type = compare.type();
                node.detail = compare.relation();
                yield Opcode.COMPARE;
            }
            case Operation.Convert convert -> {
                node.type = convert.to();
                node.detail = convert.from();
                yield convert.from().isFloating() || convert.to().isFloating() ? Opcode.CONVERT : Opcode.WRAP;
            }
            case Operation.Begin begin -> {
                node.detail = begin.origin();
                node.size = begin.origin().shape().size();
                yield Opcode.BEGIN;
            }
            case Operation.End _ -> Opcode.END;
            case Operation.Negate negate -> {
                node.bits = 1L << (negate.type().size() * 8 - 1);
                yield Opcode.FLIP_BITS;
            }
            case Operation.Advance advance -> {
                node.size = advance.stride();
                yield advance.isUnsigned() ? Opcode.ADVANCE_UNSIGNED : Opcode.ADVANCE;
            }
            case Operation.Difference difference -> {
                node.size = difference.stride();
                yield Opcode.DIFFERENCE;
            }
            case Operation.ComparePointers compare -> {
                node.detail = compare.relation();
                yield compare.relation().isEquality() ? Opcode.POINTERS_EQUAL : Opcode.POINTERS_ORDERED;
            }
            case Operation.Rebound(var step) -> {
                node.detail = step;
                node.offset = step.offset();
                yield Opcode.REBOUND;
            }
            case Operation.IsNotNull _ -> Opcode.IS_NOT_NULL;
            case Operation.Downcast _,
                    Operation.Lifetime _,
                    Operation.Activate _,
                    Operation.Copy _,
                    Operation.Allocate _,
                    Operation.CheckRelease _,
                    Operation.Free _,
                    Operation.VirtualTarget _ -> Opcode.OBJECT;
            case Operation.CallIndirect _ -> pass(instruction, 1, node, Opcode.CALL_INDIRECT);
            case Operation.Invoke invoke -> {
                node.detail = invoke.intrinsic();
                yield pass(instruction, 0, node, Opcode.INVOKE);
            }
            case Operation.Switch choice -> {
                long[] values = new long[choice.values().size()];
                for (int i = 0; i < values.length; i++)
                    values[i] = choice.values().get(i);
                node.detail = values;
                yield Opcode.SWITCH;
            }
            case Operation.Fail fail -> {
                node.detail = fail.failure();
                yield Opcode.FAIL;
            }
            case Operation.Number _, Operation.Address _ -> throw new IllegalArgumentException(instruction.toString());
        };
    }

    private static Opcode move(RegisterKind kind) {
        return kind.words() == 1 ? Opcode.MOVE_1 : kind.words() == 2 ? Opcode.MOVE_2 : Opcode.MOVE_3;
    }

    private static Opcode binary(Operation.Binary binary, Node node) {
        node.type = binary.type();
        node.detail = binary.operator();
        if (binary.type().isFloating()) return Opcode.FLOAT_BINARY;
        if (binary.operator() == Operator.ADD && binary.type() == Scalar.I32) return Opcode.ADD_I32;
        if (binary.operator() == Operator.ADD && binary.type() == Scalar.U64) return Opcode.ADD_U64;
        return Opcode.INTEGER_BINARY;
    }

    private static void locate(Node node, Scalar type, int offset, int view) {
        node.type = type;
        node.offset = offset;
        node.bits = Pointers.viewStep(view);
    }

    /** Lists the words of the operands from {@code from} on, and sets the size to the words of the result. */
    private Opcode pass(Instruction instruction, int from, Node node, Opcode opcode) {
        int count = 0;
        for (int i = from; i < instruction.operandCount(); i++) {
            count += body.kind(instruction.operand(i)).words();
        }
        node.arguments = new int[count];
        count = 0;
        for (int i = from; i < instruction.operandCount(); i++) {
            int register = instruction.operand(i);
            for (int word = offsets[register]; word < offsets[register + 1]; word++) node.arguments[count++] = word;
        }
        node.size = instruction.result() == Instruction.NONE
                ? 0
                : body.kind(instruction.result()).words();
        return opcode;
    }
}
