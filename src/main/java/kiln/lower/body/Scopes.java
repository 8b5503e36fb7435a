package kiln.lower.body;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import kiln.ir.Block;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.machine.Origin;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** The open blocks and full-expressions of one function, with what must happen when each is left. */
public final class Scopes {
    /** Code to run when a scope is left at the given place. */
    public interface Cleanup {
        void emit(Location exit);
    }

    /** A cleanup, which an exception runs if it is thrown between two times. Times count the changes to the scopes. */
    static final class Entry {
        final Cleanup cleanup;
        private final Scope scope;
        private final int since;
        private final boolean onlyWhenThrown;
        private int until = Integer.MAX_VALUE;

        private Entry(Cleanup cleanup, Scope scope, int since, boolean onlyWhenThrown) {
            this.cleanup = cleanup;
            this.scope = scope;
            this.since = since;
            this.onlyWhenThrown = onlyWhenThrown;
        }

        Location endOfScope() {
            return scope.end;
        }
    }

    /** It lies within the first {@code parentEntries} of its parent's entries. Its exceptions go to the landing, if any. */
    private static final class Scope {
        final List<Entry> entries = new ArrayList<>(0);

        @Nullable
        List<Integer> variables;

        final @Nullable Scope parent;
        final int parentEntries;
        final @Nullable Landing landing;
        Location end = Location.NONE;

        Scope(@Nullable Scope parent, int parentEntries, @Nullable Landing landing) {
            this.parent = parent;
            this.parentEntries = parentEntries;
            this.landing = landing;
        }
    }

    /** Where and when an exception may be thrown. */
    static final class Position {
        private final Scope scope;
        private final int time;

        private Position(Scope scope, int time) {
            this.scope = scope;
            this.time = time;
        }

        /** What must run on the way to a landing, in order. It is known only once the scopes have been left. */
        List<Entry> pendingUpTo(Landing landing) {
            List<Entry> pending = new ArrayList<>();
            int limit = ALL;
            for (Scope at = scope; at != null && at.landing == landing; limit = at.parentEntries, at = at.parent) {
                for (int i = Math.min(limit, at.entries.size()) - 1; i >= 0; i--) {
                    Entry entry = at.entries.get(i);
                    if (entry.since <= time && time < entry.until) pending.add(entry);
                }
            }
            return pending;
        }
    }

    /** The scopes that were open at some place, with how many cleanups each had. */
    static final class Snapshot {
        private final List<Scope> scopes;
        private final int[] entries;

        private Snapshot(List<Scope> open) {
            scopes = List.copyOf(open);
            entries = open.stream().mapToInt(scope -> scope.entries.size()).toArray();
        }
    }

    /** The block that ends just before a conditionally evaluated operand, and how many scopes were open there. */
    private record Fork(@Nullable Block block, int depth, int time) {}

    private static final int ALL = Integer.MAX_VALUE;

    private final Builder code;
    private final List<Scope> open = new ArrayList<>();
    private final List<Fork> forks = new ArrayList<>();

    /** The innermost open scope or, while a cleanup is emitted, one that stands for what is left to do after it. */
    private Scope current = new Scope(null, ALL, null);

    private int time;
    private boolean isTerminating;

    Scopes(Builder code) {
        this.code = code;
    }

    /** Says where the exceptions that leave the body go. */
    void startBody(@Nullable Landing exit) {
        current = new Scope(null, ALL, exit);
    }

    int depth() {
        return open.size();
    }

    int innermost() {
        return open.size() - 1;
    }

    boolean hasCleanups() {
        return !open.getLast().entries.isEmpty();
    }

    public void enter() {
        enter(current.landing);
    }

    /** Enters a scope whose exceptions go to the given landing. */
    void enter(@Nullable Landing landing) {
        current = new Scope(current, ALL, landing);
        open.add(current);
    }

    public void leave(Location exit) {
        leave(exit, null);
    }

    /** Leaves a full-expression that has built an object, which {@code abandon} destroys if a temporary's destructor throws. */
    void leave(Location exit, @Nullable Cleanup abandon) {
        unwind(innermost(), exit, abandon);
        Scope scope = open.removeLast();
        scope.end = exit;
        if (scope.variables != null) {
            for (int register : scope.variables) code.endVariable(register);
        }
        current = requireNonNull(scope.parent);
    }

    void noteVariable(int depth, int register) {
        Scope scope = open.get(depth);
        if (scope.variables == null) scope.variables = new ArrayList<>();
        scope.variables.add(register);
    }

    /** Emits the cleanups that a jump out to the given depth runs. */
    void unwind(int depth, Location exit) {
        unwind(depth, exit, null);
    }

    /** [except.ctor] If one of them throws, {@code abandonResult} runs first. */
    void unwind(int depth, Location exit, @Nullable Cleanup abandonResult) {
        Scope outer = current;
        for (int index = innermost(); index >= depth && code.isReachable(); index--)
            emit(open.get(index), open.get(index).entries.size(), 0, exit, abandonResult);
        current = outer;
    }

    Snapshot snapshot() {
        return new Snapshot(open);
    }

    /** Emits the cleanups that are due at one place and not at another. */
    void unwind(Snapshot from, Snapshot to, Location exit) {
        Scope outer = current;
        for (int index = from.scopes.size() - 1; index >= 0 && code.isReachable(); index--) {
            Scope scope = from.scopes.get(index);
            boolean isShared = index < to.scopes.size() && to.scopes.get(index) == scope;
            emit(scope, from.entries[index], isShared ? to.entries[index] : 0, exit, null);
        }
        current = outer;
    }

    private void emit(Scope scope, int count, int kept, Location exit, @Nullable Cleanup abandonResult) {
        for (int i = count - 1; i >= kept; i--) {
            if (scope.entries.get(i).onlyWhenThrown) continue;
            current = new Scope(scope, i, scope.landing);
            current.end = exit;
            if (abandonResult != null) onThrow(abandonResult);
            scope.entries.get(i).cleanup.emit(exit);
        }
    }

    /** Whether an exception that is thrown here might be caught. */
    boolean canUnwind() {
        return current.landing != null;
    }

    /** Where to jump when an exception is thrown here, provided that it {@linkplain #canUnwind might be caught}. */
    Builder.Label landing() {
        return requireNonNull(current.landing).from(new Position(current, time));
    }

    /** [except.terminate] Emits code from which no exception may escape. */
    void terminating(Runnable action) {
        Scope outer = current;
        current = new Scope(outer, ALL, null);
        boolean wasTerminating = isTerminating;
        isTerminating = true;
        action.run();
        isTerminating = wasTerminating;
        current = outer;
    }

    boolean isTerminating() {
        return isTerminating;
    }

    /** Runs code whenever unwinding has only the cleanups left that are pending now, from whichever part of their scope it comes. */
    void whileUnwindingPast(Cleanup action) {
        for (Scope scope : open.reversed()) {
            for (Entry last : scope.entries.reversed()) {
                if (last.until != ALL) continue;
                add(scope, action, last.since, true);
                return;
            }
        }
    }

    /** Runs a cleanup if an exception is thrown before it is dismissed or the current scope is left. */
    @Nullable
    Entry onThrow(Cleanup cleanup) {
        return canUnwind() ? add(current, cleanup, ++time, true) : null;
    }

    /** Likewise until an enclosing scope is left. */
    void onThrow(int scope, Cleanup cleanup) {
        if (canUnwind()) add(open.get(scope), cleanup, ++time, true);
    }

    void dismiss(@Nullable Entry entry) {
        if (entry != null) entry.until = ++time;
    }

    /** Brackets, with {@link #join}, operands that may not be evaluated. It comes before the code that branches. */
    void fork() {
        forks.add(new Fork(code.currentBlock(), depth(), ++time));
    }

    void join() {
        forks.removeLast();
    }

    /** Begins an object that ends with a scope. In a conditional operand, its storage begins before the branch. */
    int begin(int scope, Origin origin) {
        Fork fork = forkWithin(scope);
        Operation begin = new Operation.Begin(origin);
        int pointer = fork == null
                ? code.compute(begin, RegisterKind.POINTER, origin.location())
                : code.computeIn(requireNonNull(fork.block()), begin, RegisterKind.POINTER, origin.location());
        Cleanup end = exit -> code.perform(new Operation.End(), exit, pointer);
        add(open.get(scope), end, fork == null ? ++time : fork.time(), false);
        return pointer;
    }

    /** Runs a cleanup when a scope is left, provided that control has passed this point. */
    public void onExit(int scope, Cleanup cleanup) {
        Fork fork = forkWithin(scope);
        if (fork == null) {
            add(open.get(scope), cleanup, ++time, false);
            return;
        }
        int passed = code.computeIn(
                requireNonNull(fork.block()), new Operation.Number(0, 0), RegisterKind.INTEGER, Location.NONE);
        code.move(passed, code.integer(1));
        add(open.get(scope), exit -> code.when(passed, () -> cleanup.emit(exit)), ++time, false);
    }

    private static Entry add(Scope scope, Cleanup cleanup, int since, boolean onlyWhenThrown) {
        Entry entry = new Entry(cleanup, scope, since, onlyWhenThrown);
        scope.entries.add(entry);
        return entry;
    }

    /** The outermost fork since the scope was entered, once its block has been terminated. */
    private @Nullable Fork forkWithin(int scope) {
        for (Fork fork : forks) {
            if (fork.depth() > scope) return fork.block() == null || fork.block() == code.currentBlock() ? null : fork;
        }
        return null;
    }
}
