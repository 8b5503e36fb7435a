package kiln.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import kiln.machine.Problem;
import org.jspecify.annotations.Nullable;

/** Numbers the functions and virtual tables of one compilation, so that memory can refer to them by integers. */
public final class Program {
    private final List<Function> functions = new ArrayList<>();
    private final List<IntFunction<Function>> resolvers = new ArrayList<>();

    /** What a virtual call reaches through anything but a table's number. */
    private @Nullable Function noTarget;

    /** For each table, the function number for each selector, or 0 until it is first needed. */
    private int[][] tables = new int[8][];

    private @Nullable Consumer<Body> instrumentation;

    /** Lets a tool add instructions to each body that is lowered from now on, before any tier sees it. */
    public void instrumentWith(Consumer<Body> tool) {
        instrumentation = tool;
    }

    Body instrumented(Body body) {
        if (instrumentation != null) instrumentation.accept(body);
        return body;
    }

    public Function newFunction(Function.Source source) {
        return newFunction(source, false);
    }

    /** The version of a function that lets exceptions out. No pointer designates it. */
    public Function unwinding(Function function) {
        if (function.twin == null) function.twin = newFunction(function.source(), true);
        return function.twin;
    }

    /** Likewise for a function's number, which may be null. */
    public long unwinding(long number) {
        return hasFunction(number) ? unwinding(functions.get((int) number - 1)).number() : number;
    }

    private Function newFunction(Function.Source source, boolean unwinds) {
        Function function = new Function(this, functions.size() + 1, source, unwinds);
        functions.add(function);
        return function;
    }

    public List<Function> functions() {
        return List.copyOf(functions);
    }

    public boolean hasFunction(long number) {
        return number > 0 && number <= functions.size();
    }

    /** The function that a function pointer designates. */
    public Function function(long number, int site) {
        if (number == 0) throw Problem.NULL_CALL.at(site);
        return functions.get((int) number - 1);
    }

    /** Numbers a virtual table, from 1, whose entries the resolver gives by selector. It must not run any evaluation. */
    public int newTable(IntFunction<Function> resolver) {
        resolvers.add(resolver);
        int number = resolvers.size();
        if (number == tables.length) tables = Arrays.copyOf(tables, number * 2);
        tables[number] = new int[0];
        return number;
    }

    /** The number of the function to call, with an unchanged {@code this}, for a virtual function's selector. */
    public long virtualTarget(long table, int selector) {
        int[] targets = table > 0 && table < tables.length ? tables[(int) table] : null;
        if (targets == null) return noTarget();
        return selector < targets.length && targets[selector] != 0 ? targets[selector] : resolve((int) table, selector);
    }

    private int noTarget() {
        if (noTarget == null) {
            noTarget = newFunction((_, callSite) -> {
                throw Problem.NO_DYNAMIC_TYPE.at(callSite);
            });
        }
        return noTarget.number();
    }

    /** A program may have overwritten the number of a table. */
    public int checkTable(long number, int site) {
        if (number <= 0 || number > resolvers.size()) throw Problem.NO_DYNAMIC_TYPE.at(site);
        return (int) number;
    }

    private int resolve(int table, int selector) {
        int target = resolvers.get(table - 1).apply(selector).number();
        if (selector >= tables[table].length) tables[table] = Arrays.copyOf(tables[table], selector + 1);
        tables[table][selector] = target;
        return target;
    }
}
