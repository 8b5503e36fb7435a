package kiln.travel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import kiln.interpret.Activation;
import kiln.interpret.Interpreter;
import kiln.ir.Function;
import kiln.ir.Instruction;
import kiln.ir.Operation;
import kiln.ir.Program;
import kiln.lower.Mark;
import kiln.lower.Probe;
import kiln.lower.Unit;
import kiln.machine.Aside;
import kiln.machine.Machine;
import kiln.machine.program.Exits;
import org.jspecify.annotations.Nullable;

/** Runs an evaluation on a stack of its own: an instruction, a whole call or some rounds of a loop at a time. */
final class Runner {
    final Machine machine;
    final Codes codes;
    final Tripwires tripwires;

    /** Outermost first. */
    final List<Call> stack = new ArrayList<>();

    private final Root root;
    private final Program program;
    private final IntConsumer probeWatcher;

    Runner(Unit unit, Root root, Supplier<Interpreter> interpreters, IntConsumer probeWatcher) {
        this.probeWatcher = probeWatcher;
        this.root = root;
        machine = unit.machine;
        program = unit.program;
        tripwires = new Tripwires(machine);
        codes = new Codes(unit, tripwires, interpreters);
    }

    Call top() {
        return stack.getLast();
    }

    /** The step that the next instruction belongs to. */
    long steps() {
        return machine.stepsTaken() + (top().next().operation() instanceof Operation.Step ? 1 : 0);
    }

    Moment now() {
        return new Moment(steps(), stack.size(), top().activation.index());
    }

    boolean isAtEnd() {
        return stack.size() == 1 && top().next().operation() instanceof Operation.Return;
    }

    /** The function that the next instruction calls, if it is a call. */
    @Nullable
    Code callee() {
        Instruction next = top().next();
        int site = next.site().number();
        if (next.operation() instanceof Operation.Call(Function function)) return codes.code(function, site);
        if (!(next.operation() instanceof Operation.CallIndirect)) return null;
        return codes.code(program.function(top().value(next.operand(0))[0], site), site);
    }

    /** Runs the next instruction. A call is only entered. */
    void execute() {
        Call call = top();
        if (callee() instanceof Code callee) {
            push(callee, enter());
        } else if (call.next().operation() instanceof Operation.Return) {
            call.activation.execute(codes.interpreter());
            call.code.pace(call.depth).note(machine.stepsTaken() - call.entry + 1, machine.stepsTaken());
            stack.removeLast();
            leave(call.outerUserCall);
        } else {
            try {
                call.activation.execute(codes.interpreter());
            } catch (Exits.Exit exit) {
                for (; stack.size() > 1; stack.removeLast()) machine.leave();
                top().activation.jump(root.exit().applyAsInt(exit));
            }
        }
    }

    /** Starts a call whose arguments are in {@code Machine.words}. */
    void push(Code code, int outerUserCall) {
        var activation = new Activation(code.listing, machine.words);
        stack.add(new Call(code, activation, machine.stepsTaken() + 1, stack.size() + 1, outerUserCall));
    }

    /** Has the ordinary tiers run the whole of the call that comes next. */
    void runCall(Code callee) {
        long start = machine.stepsTaken();
        int outerUserCall = enter();
        codes.interpreter().call(callee.function, top().next().site().number());
        leave(outerUserCall);
        callee.pace(stack.size() + 1).note(machine.stepsTaken() - start, machine.stepsTaken());
    }

    private int enter() {
        Instruction next = top().next();
        int[] operands = next.operands();
        boolean isIndirect = next.operation() instanceof Operation.CallIndirect;
        machine.enter(next.site().number());
        top().read(isIndirect ? Arrays.copyOfRange(operands, 1, operands.length) : operands, machine.words);
        int outerUserCall = machine.blocks.userCall;
        if (!machine.sites.isLibrary(next.site()))
            machine.blocks.userCall = next.site().number();
        return outerUserCall;
    }

    private void leave(int outerUserCall) {
        machine.blocks.userCall = outerUserCall;
        machine.leave();
        top().activation.receive(machine.words);
    }

    /** Has the ordinary tiers run at most so many rounds of the loop whose header comes next. */
    void runLoop(Loop loop, long rounds) {
        Call call = top();
        Function outlined = codes.outlined(call.code, loop);
        call.read(loop.inputs, machine.words);
        int count = 0;
        for (int input : loop.inputs) count += call.code.body.kind(input).words();
        machine.words[count] = rounds;
        tripwires.looping = call;
        codes.interpreter().call(outlined, 0);
        int resume = (int) machine.words[0];
        call.activation.write(loop.outputs, loop.results);
        call.activation.jump(resume);
        if (resume == loop.source.header().number()) loop.rounds.at(call.depth).visit(call, steps(), rounds);
    }

    /** Runs a probe at a call's mark, out of the evaluation's sight, and leaves any result in {@code Machine.words}. */
    void runAside(Function probe, Call call, Mark mark) {
        call.read(Probe.arguments(mark), machine.words);
        Aside.run(machine, probeWatcher, () -> codes.interpreter().call(probe, 0));
    }
}
