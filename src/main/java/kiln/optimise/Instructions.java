package kiln.optimise;

import kiln.ir.Block;
import kiln.ir.Instruction;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.machine.Scalar;
import org.jspecify.annotations.Nullable;

/** Gives the node for each operation of the IR. */
final class Instructions {
    private Instructions() {}

    static @Nullable Node constant(Instruction instruction, RegisterKind kind) {
        if (instruction.operation() instanceof Operation.Number number) {
            return Node.number(kind, number.bits(), number.high());
        }
        return instruction.operation() instanceof Operation.Address address ? Node.address(address.pointer()) : null;
    }

    static Node node(Operation operation, @Nullable RegisterKind kind, Node[] inputs, Block source) {
        Node node = new Node(Opcode.JUMP, kind, inputs).with(operation);
        node.opcode = switch (operation) {
            case Operation.Check check -> check.forAccess() ? Opcode.CHECK_ACCESS : Opcode.CHECK_OBJECT;
            case Operation.CheckBounds _ -> Opcode.CHECK_BOUNDS;
            case Operation.Step _ -> Opcode.STEP;
            case Operation.Return _ -> Opcode.RETURN;
            case Operation.Call call -> {
                node.detail = new CallSite(call.callee(), null, source, CallSite.State.UNDECIDED);
                yield Opcode.CALL;
            }
            case Operation.Jump _ -> Opcode.JUMP;
            case Operation.Branch _ -> Opcode.BRANCH;
            case Operation.Load load -> {
                node.access = load.access();
                yield cell(node, load.type(), load.offset(), load.view(), Opcode.LOAD);
            }
            case Operation.Store store -> {
                node.access = store.access();
                yield cell(node.with(store.mode()), store.type(), store.offset(), store.view(), Opcode.STORE);
            }
            case Operation.Subobject subobject -> {
                node.size = subobject.size();
                yield cell(node, Scalar.POINTER, subobject.offset(), subobject.view(), Opcode.SUBOBJECT);
            }
            case Operation.Binary binary -> typed(node, binary.operator(), binary.type(), Opcode.BINARY);
            case Operation.Compare compare -> typed(node, compare.relation(), compare.type(), Opcode.COMPARE);
            case Operation.Convert convert -> typed(node, convert.from(), convert.to(), Opcode.CONVERT);
            case Operation.Begin begin -> {
                node.with(begin.origin()).size = begin.origin().shape().size();
                yield Opcode.BEGIN;
            }
            case Operation.End _ -> Opcode.END;
            case Operation.Copy _ -> Opcode.COPY;
            case Operation.Lifetime _ -> Opcode.LIFETIME;
            case Operation.Advance advance -> {
                node.size = advance.stride();
                yield typed(node, Opcode.ADVANCE, advance.isUnsigned() ? Scalar.U64 : Scalar.I64, Opcode.ADVANCE);
            }
            case Operation.Difference difference -> {
                node.size = difference.stride();
                yield Opcode.DIFFERENCE;
            }
            case Operation.ComparePointers compare ->
                typed(node, compare.relation(), Scalar.POINTER, Opcode.COMPARE_POINTERS);
            case Operation.IsNotNull _ -> Opcode.IS_NOT_NULL;
            case Operation.Fail _ -> Opcode.FAIL;
            case Operation.Negate negate -> typed(node, Opcode.NEGATE, negate.type(), Opcode.NEGATE);
            case Operation.Reinterpret same -> typed(node, same.from(), same.to(), Opcode.REINTERPRET);
            case Operation.Downcast _ -> Opcode.DOWNCAST;
            case Operation.Rebound(var step) -> {
                node.with(step).isSafe = !step.mayFail();
                node.offset = step.offset();
                node.size = step.size();
                node.bits = step.kind().ordinal();
                yield Opcode.REBOUND;
            }
            case Operation.Activate _ -> Opcode.ACTIVATE;
            case Operation.Allocate allocate -> {
                node.detail = allocate.origin();
                yield Opcode.ALLOCATE;
            }
            case Operation.CheckRelease _ -> Opcode.CHECK_RELEASE;
            case Operation.Free _ -> Opcode.FREE;
            case Operation.CallIndirect call -> {
                node.detail = new CallSite(null, call.profile(), source, CallSite.State.UNDECIDED);
                yield Opcode.CALL_INDIRECT;
            }
            case Operation.VirtualTarget target -> {
                node.offset = target.selector();
                yield Opcode.VIRTUAL_TARGET;
            }
            case Operation.Invoke invoke -> {
                node.detail = invoke.intrinsic();
                yield Opcode.INVOKE;
            }
            case Operation.Switch _ -> Opcode.SWITCH;
            case Operation.Number _, Operation.Address _, Operation.Move _ ->
                throw new IllegalArgumentException(operation.toString());
        };
        return node;
    }

    private static Opcode cell(Node node, Scalar type, int offset, int view, Opcode opcode) {
        node.type = type;
        node.offset = offset;
        node.view = view;
        return opcode;
    }

    private static Opcode typed(Node node, Object detail, Scalar type, Opcode opcode) {
        node.detail = detail;
        node.type = type;
        return opcode;
    }
}
