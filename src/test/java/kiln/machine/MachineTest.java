package kiln.machine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import kiln.diagnostic.Kind;
import kiln.options.Limits;
import kiln.source.Location;
import org.junit.jupiter.api.Test;

/** Properties of the allocator and of checked arithmetic that no small C++ program shows. */
class MachineTest {
    private static final Shape BYTE = new Shape.Cell("char", Scalar.I8);

    private final Machine machine = new Machine(Limits.DEFAULT);
    private final Random random = new Random(1);

    private Origin origin(Origin.Storage storage) {
        return machine.blocks.newOrigin(storage, BYTE, "x", Location.NONE);
    }

    @Test
    void aStalePointerStaysDeadWhenGenerationsRunOut() {
        Origin local = origin(Origin.Storage.VARIABLE);
        long stale = machine.lifetimes.begin(local, 0);
        machine.blocks.end(stale, 0);
        for (int round = 0; round <= Pointers.GENERATION_LIMIT; round++) {
            long id = machine.lifetimes.begin(local, 0);
            assertTrue(machine.blocks.isLive(id));
            assertFalse(machine.blocks.isLive(stale));
            machine.blocks.end(id, 0);
        }
        assertTrue(machine.memory.used() <= 64);
    }

    @Test
    void liveBlocksNeverOverlapAndMemoryDoesNotGrowWithWork() {
        Origin array = origin(Origin.Storage.ALLOCATOR);
        List<Pointer> live = new ArrayList<>();
        for (int round = 0; round < 20_000; round++) {
            Pointer fresh = machine.blocks.pointer(machine.heap.allocate(array, random.nextInt(1, 5_000), 0));
            for (Pointer other : live) assertTrue(fresh.high() <= other.low() || other.high() <= fresh.low());
            live.add(fresh);
            if (live.size() > 8)
                machine.blocks.free(live.remove(random.nextInt(8)).id(), 0);
        }
        assertTrue(machine.memory.used() < 400_000);
    }

    @Test
    void signedArithmeticIsExactOrOverflows() {
        for (int round = 0; round < 5_000; round++) {
            Scalar type = round % 2 == 0 ? Scalar.I32 : Scalar.I64;
            long a = type.wrap(random.nextLong() >> random.nextInt(64));
            long b = type.wrap(random.nextLong() >> random.nextInt(64));
            BigInteger x = BigInteger.valueOf(a);
            BigInteger y = BigInteger.valueOf(b);
            expect(x.add(y), Operator.ADD, type, a, b);
            expect(x.subtract(y), Operator.SUBTRACT, type, a, b);
            expect(x.multiply(y), Operator.MULTIPLY, type, a, b);
            if (b != 0) expect(x.divide(y), Operator.DIVIDE, type, a, b);
        }
    }

    private static void expect(BigInteger exact, Operator operator, Scalar type, long a, long b) {
        if (exact.bitLength() < type.size() * 8) {
            assertEquals(exact.longValue(), Integers.apply(operator, type, a, b, 0));
        } else {
            Fault fault = assertThrows(Fault.class, () -> Integers.apply(operator, type, a, b, 0));
            assertEquals(Kind.SIGNED_OVERFLOW, fault.failure().kind());
        }
    }
}
