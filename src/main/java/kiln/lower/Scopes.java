package kiln.lower;

import java.util.ArrayList;
import java.util.List;
import kiln.ir.Block;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.machine.Origin;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** The open blocks and full-expressions of one function, with what must happen when each is left. */
final class Scopes {
    /** Code to run when a scope is left at the given place. */
    interface Cleanup {
        void emit(Location exit);
    }

    /** The block that ends just before a conditionally evaluated operand, and how many scopes were open there. */
    private record Fork(@Nullable Block block, int depth) {}

    private final Builder code;
    private final List<List<Cleanup>> open = new ArrayList<>();
    private final List<Fork> forks = new ArrayList<>();

    Scopes(Builder code) {
        this.code = code;
    }

    int depth() {
        return open.size();
    }

    int innermost() {
        return open.size() - 1;
    }

    boolean hasCleanups() {
        return !open.getLast().isEmpty();
    }

    void enter() {
        open.add(new ArrayList<>(0));
    }

    void leave(Location exit) {
        unwind(innermost(), exit);
        open.removeLast();
    }

    /** Emits the cleanups that a jump out to the given depth runs. */
    void unwind(int depth, Location exit) {
        for (int scope = innermost(); scope >= depth && code.isReachable(); scope--) {
            List<Cleanup> cleanups = open.get(scope);
            for (int i = cleanups.size() - 1; i >= 0; i--) cleanups.get(i).emit(exit);
        }
    }

    /** Brackets, with {@link #join}, operands that may not be evaluated. It comes before the code that branches. */
    void fork() {
        forks.add(new Fork(code.currentBlock(), depth()));
    }

    void join() {
        forks.removeLast();
    }

    /** Begins an object that ends with a scope. In a conditional operand, its storage begins before the branch. */
    int begin(int scope, Origin origin) {
        Block fork = forkWithin(scope);
        Operation begin = new Operation.Begin(origin);
        int pointer = fork == null
                ? code.compute(begin, RegisterKind.POINTER, origin.location())
                : code.computeIn(fork, begin, RegisterKind.POINTER, origin.location());
        open.get(scope).add(exit -> code.perform(new Operation.End(), exit, pointer));
        return pointer;
    }

    /** Runs a cleanup when a scope is left, provided that control has passed this point. */
    void onExit(int scope, Cleanup cleanup) {
        Block fork = forkWithin(scope);
        if (fork == null) {
            open.get(scope).add(cleanup);
            return;
        }
        int passed = code.computeIn(fork, new Operation.Number(0, 0), RegisterKind.INTEGER, Location.NONE);
        code.move(passed, code.integer(1));
        open.get(scope).add(exit -> code.when(passed, () -> cleanup.emit(exit)));
    }

    /** The outermost fork since the scope was entered, once its block has been terminated. */
    private @Nullable Block forkWithin(int scope) {
        for (Fork fork : forks) {
            if (fork.depth() > scope) return fork.block() == code.currentBlock() ? null : fork.block();
        }
        return null;
    }
}
