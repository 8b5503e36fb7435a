package kiln.lower.intrinsic;

import java.util.Arrays;
import kiln.ir.Intrinsic;
import kiln.ir.RegisterKind;
import kiln.machine.Machine;
import org.jspecify.annotations.Nullable;

/** A slow function that remembers its last result, since the library asks for {@code log(2.0L)} with every random number. */
public final class RememberedCall implements Intrinsic.Pure {
    private final Intrinsic.Pure function;
    private final long[] arguments;
    private long @Nullable [] result;

    public RememberedCall(Intrinsic.Pure function, int argumentWords) {
        this.function = function;
        arguments = new long[argumentWords];
    }

    @Override
    public void apply(Machine machine, int site) {
        long[] words = machine.words;
        if (result != null && Arrays.equals(arguments, 0, arguments.length, words, 0, arguments.length)) {
            System.arraycopy(result, 0, words, 0, result.length);
            return;
        }
        System.arraycopy(words, 0, arguments, 0, arguments.length);
        function.apply(machine, site);
        result = Arrays.copyOf(words, RegisterKind.WIDE.words());
    }
}
