package kiln.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import kiln.interpret.Compiler;
import kiln.interpret.Interpreter;
import kiln.ir.Block;
import kiln.ir.Body;
import kiln.ir.Function;
import kiln.ir.Program;
import kiln.machine.Fault;
import kiln.machine.Machine;
import kiln.machine.Site;
import kiln.options.Limits;
import kiln.options.Tier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Compiled code gives the interpreter's value, step count and first fault, on random programs and at every limit. */
class AgreementWithInterpreterTest {
    private static final int FIRST_SEED = Integer.getInteger("seed", 0);
    private static final int PROGRAMS = Integer.getInteger("programs", 150);

    /** How a run is made. The interpreter's counts from earlier runs guide the optimiser. */
    private enum Way {
        INTERPRETED,
        OPTIMISED,
        FROM_LOOPS,
        UNOPTIMISED
    }

    /** Makes the function to run for a seed. */
    private interface Source {
        Function generate(Machine machine, Program program, int seed);
    }

    @Test
    void onObjectsAndCalls() {
        assertAgreement((machine, program, seed) -> new RandomProgram(machine, program, seed).generate(), 23);
    }

    @Test
    void onLoopsOverArrays() {
        assertAgreement(
                (machine, program, seed) -> {
                    Body body = new RandomLoops(machine, seed).write();
                    return program.newFunction((_, _) -> body);
                },
                600);
    }

    /** Each program also runs with a step limit that is at most {@code typicalSteps}. */
    private static void assertAgreement(Source source, int typicalSteps) {
        int finished = 0;
        for (int seed = FIRST_SEED; seed < FIRST_SEED + PROGRAMS; seed++) {
            Machine machine = new Machine(Limits.DEFAULT);
            Program program = new Program();
            Function main = source.generate(machine, program, seed);
            int steps = typicalSteps - seed * 7 % typicalSteps;
            List<String> expected = outcomes(machine, program, main, Way.INTERPRETED, steps, seed % 3);
            for (Way way : List.of(Way.OPTIMISED, Way.FROM_LOOPS, Way.UNOPTIMISED)) {
                assertEquals(
                        expected,
                        outcomes(machine, program, main, way, steps, seed % 3),
                        "program " + seed + ", " + way);
            }
            if (expected.getFirst().startsWith("value")) finished++;
        }
        assertTrue(finished > PROGRAMS / 10 && finished < PROGRAMS * 9 / 10, finished + " ran without a fault");
    }

    private static List<String> outcomes(
            Machine machine, Program program, Function main, Way way, int steps, int depth) {
        Tier tier = way == Way.INTERPRETED ? Tier.INTERPRETER : Tier.JIT;
        Compiler.Factory factory = new Jit.Factory(tier, way != Way.UNOPTIMISED);
        Interpreter interpreter =
                new Interpreter(machine, program, tier, way == Way.FROM_LOOPS ? loopsOnly(factory) : factory);
        Runnable run = () -> interpreter.call(main, 0);
        return List.of(
                outcome(machine, run, 100_000, 100),
                outcome(machine, run, steps, 100),
                outcome(machine, run, 100_000, depth));
    }

    private static Compiler.Factory loopsOnly(Compiler.Factory factory) {
        return interpreter -> new Compiler() {
            private final Compiler compiler = factory.create(interpreter);

            @Override
            public @Nullable Code compile(Function function) {
                return null;
            }

            @Override
            public @Nullable LoopCode compileLoop(Function function, Block header) {
                return compiler.compileLoop(function, header);
            }
        };
    }

    private static String outcome(Machine machine, Runnable run, long steps, int depth) {
        machine.fuel = steps;
        machine.headroom = depth;
        machine.lowestHeadroom = depth;
        try {
            run.run();
            return "value " + machine.words[0] + " with " + machine.fuel + " steps and " + machine.headroom
                    + " calls left";
        } catch (Fault fault) {
            List<Integer> stack = new ArrayList<>();
            addPlaces(machine, fault.site(), stack);
            for (Fault.Call call : fault.calls()) addPlaces(machine, call.site(), stack);
            List<String> notes = fault.failure().notes().stream()
                    .map(note -> note.location() + note.message())
                    .toList();
            return fault.failure().message() + notes + " at " + stack;
        }
    }

    private static void addPlaces(Machine machine, int number, List<Integer> stack) {
        for (Site site = machine.sites.get(number); site != null; site = site.caller())
            stack.add(site.location().index());
    }
}
