package kiln.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/**
 * Writes a C++20 program of integers, pointers and structs whose {@code run()} hashes what it computes. Every operation
 * is guarded against undefined behaviour, except that a risky program leaves out a few of the guards.
 */
final class RandomSource {
    private static final List<String> INTEGERS = List.of(
            "int",
            "int",
            "int",
            "unsigned",
            "long",
            "unsigned long",
            "short",
            "unsigned short",
            "signed char",
            "unsigned char");
    private static final List<String> EDGES = List.of(
            "127",
            "255",
            "-128",
            "32767",
            "65535",
            "2147483647",
            "(-2147483647 - 1)",
            "4294967295u",
            "9223372036854775807",
            "-1",
            "-1ul");
    private static final int LENGTH = 6;
    private static final int FUNCTIONS = 3;

    private enum Shape {
        INTEGER,
        COUNTER,
        ARRAY,
        RECORD,
        POINTER,
        RECORD_POINTER
    }

    private record Variable(String name, Shape shape) {}

    private final Random random;
    private final boolean isRisky;
    private final StringBuilder text = new StringBuilder();

    /** In order of declaration, so that each outlives those after it. */
    private final List<Variable> visible = new ArrayList<>();

    private int names;
    private int functions;
    private int loops;

    private RandomSource(long seed, boolean isRisky) {
        this.random = new Random(new Random(seed).nextLong());
        this.isRisky = isRisky;
    }

    static String generate(long seed, boolean isRisky) {
        return new RandomSource(seed, isRisky).program();
    }

    private String program() {
        line(
                "struct Base { %s tag; int bits : %d; unsigned flags : %d; };",
                any(INTEGERS), between(2, 31), between(1, 32));
        line(
                "struct Record : Base { %s small; int cells[%d]; %s wide; Base inner; };",
                any(INTEGERS), LENGTH, any(INTEGERS));
        line("union Either { int whole; Base parts; };");
        line("constexpr int table[%d] = {3, -1, 400, 1 << 30, 0, 9};", LENGTH);
        for (; functions < FUNCTIONS; functions++) function();
        line("""
                constexpr unsigned long run() {
                  unsigned long hash = 1;
                  int cells[%d] = {1, 2, 3};
                  Record state{};
                  for (int round = 0; round < %d; ++round) state = f%d(hash, round, cells, state, &state);
                  for (int cell : cells) hash = hash * 31 + cell;
                  return hash + state.wide + state.bits + state.inner.flags;
                }""", LENGTH, between(3, 30), FUNCTIONS - 1);
        return text.toString();
    }

    private void function() {
        line("constexpr Record f%d(unsigned long& hash, int n, int* cells, Record copy, Record* shared) {", functions);
        visible.clear();
        visible.addAll(List.of(
                new Variable("n", Shape.INTEGER),
                new Variable("cells", Shape.ARRAY),
                new Variable("copy", Shape.RECORD),
                new Variable("shared", Shape.RECORD_POINTER)));
        for (int left = between(6, 14); left > 0; left--) statement(3);
        for (int left = 3; left > 0; left--) line("hash = hash * 31 + %s;", place());
        line("return %s;\n}", record());
    }

    private void block(int depth) {
        int outer = visible.size();
        line("{");
        for (int left = between(1, 4); left > 0; left--) statement(depth - 1);
        line("}");
        visible.subList(outer, visible.size()).clear();
    }

    private void statement(int depth) {
        switch (random.nextInt(depth > 0 ? 17 : 11)) {
            case 0, 1, 2 -> declaration();
            case 3, 4 -> line("%s = %s;", place(), expression(3));
            case 5 -> line("%s %s %s;", place(), any(List.of("^=", "|=", "&=")), expression(2));
            case 6 ->
                line("%s %s %s;", place(), any(List.of("+=", "-=", "*=")), guard("(unsigned long)%s", expression(2)));
            case 7 -> line("hash = hash * 31 + (unsigned long)%s;", expression(3));
            case 8 -> copy();
            case 9 -> redirect();
            case 10 -> leave();
            case 11, 12 -> loop(depth);
            case 13 -> branch(depth);
            case 14 -> choose(depth);
            case 15 -> allocate(depth);
            default -> switchMember();
        }
    }

    private void declaration() {
        String name = "v" + names++;
        Shape shape = any(
                List.of(Shape.INTEGER, Shape.INTEGER, Shape.ARRAY, Shape.RECORD, Shape.POINTER, Shape.RECORD_POINTER));
        switch (shape) {
            case INTEGER, COUNTER -> line("%s %s%s;", any(INTEGERS), name, initialiser(expression(2)));
            case ARRAY -> line("int %s[%d]%s;", name, LENGTH, initialiser("{int(" + expression(1) + "), 5}"));
            case RECORD -> line("Record %s%s;", name, initialiser(random.nextBoolean() ? record() : "{}"));
            case POINTER -> line("int* %s = %s;", name, address());
            case RECORD_POINTER -> line("Record* %s = &%s;", name, record());
        }
        visible.add(new Variable(name, shape));
    }

    private String initialiser(String value) {
        return dares(10) ? "" : " = " + value;
    }

    private void copy() {
        switch (random.nextInt(functions > 0 && loops < 2 ? 5 : 3)) {
            case 0 -> line("%s = %s;", record(), record());
            case 1 -> line("%s.inner = %s;", record(), record());
            case 2 -> line("static_cast<Base&>(%s) = %s.inner;", record(), record());
            default ->
                line(
                        "%s = f%d(hash, %s, %s, %s, &%s);",
                        record(), random.nextInt(functions), expression(1), array(), record(), record());
        }
    }

    /** Points a pointer at something that outlives it. */
    private void redirect() {
        Variable pointer = variable(Shape.POINTER, Shape.RECORD_POINTER);
        List<Variable> tail = visible.subList(dares(2) ? visible.size() : visible.indexOf(pointer) + 1, visible.size());
        List<Variable> later = List.copyOf(tail);
        tail.clear();
        String target = pointer.shape == Shape.POINTER ? address() : "&" + record();
        visible.addAll(later);
        line("if (%s) %s = %s;", expression(1), pointer.name, dares(20) ? "nullptr" : target);
    }

    private void leave() {
        String jump = loops > 0 ? any(List.of("break", "continue")) : "return " + record();
        line("if ((%s & 7) == 5) %s;", expression(1), jump);
    }

    private void loop(int depth) {
        String name = "i" + names++;
        int limit = dares(8) ? LENGTH + 1 : between(1, LENGTH);
        switch (random.nextInt(4)) {
            case 0 -> line("for (int %s = 0; %1$s < %d; ++%1$s)", name, limit);
            case 1 -> line("for (long %s = %d; %1$s >= 0; %1$s -= %d)", name, limit - 1, between(1, 2));
            case 2 -> line("for (unsigned %s = %d; %1$s-- > 0;)", name, limit);
            default ->
                line("for (int %s = 0, end = (unsigned)%s %% %d; %1$s <= end; %1$s++)", name, expression(1), limit);
        }
        visible.add(new Variable(name, Shape.COUNTER));
        loops++;
        block(depth);
        loops--;
        visible.removeLast();
    }

    private void branch(int depth) {
        line("if (%s)", expression(2));
        block(depth);
        line("else");
        block(depth);
    }

    private void choose(int depth) {
        line("switch (%s & 7) {", expression(1));
        for (String label : List.of("case 0:", "case 2: case 3:", "default:")) {
            line("%s", label);
            block(depth - 1);
            if (random.nextBoolean()) line("break;");
        }
        line("}");
    }

    /** The lambda keeps a jump from passing the deletion. */
    private void allocate(int depth) {
        String name = "h" + names++;
        line("{ int* %s = new int[%d]%s;", name, dares(10) ? LENGTH - 1 : LENGTH, dares(10) ? "" : "()");
        visible.add(new Variable(name, Shape.ARRAY));
        int outerLoops = loops;
        loops = 0;
        line("[&]() -> Record {");
        block(depth);
        line("return {}; }();");
        loops = outerLoops;
        visible.removeLast();
        line("if (%s) delete[] %s; }", dares(20) ? "hash % 16" : "true", name);
    }

    private void switchMember() {
        line("{ Either either{int(%s)}; bool parts = %s & 1;", expression(1), expression(1));
        line("if (parts) either.parts = %s;", record());
        line("hash += %s ? either.parts.bits : either.whole; }", dares(10) ? "parts || hash % 16 == 0" : "parts");
    }

    /** An expression without side effects, so that the order of evaluation does not matter. */
    private String expression(int depth) {
        if (depth == 0) return leaf();
        Supplier<String> operand = () -> expression(random.nextInt(depth));
        String left = operand.get();
        String right = operand.get();
        String form = switch (random.nextInt(12)) {
            case 0, 1 -> guard(smallValue(), left) + any(List.of(" + ", " - ", " * ")) + guard(smallValue(), right);
            case 2 -> guard("(unsigned long)%s", left) + any(List.of(" + ", " - ", " * ")) + right;
            case 3 ->
                left + any(List.of(" / ", " % ")) + guard(any(List.of("((%s & 63) + 1)", "((%s & 15) - 17)")), right);
            case 4 -> left + any(List.of(" << ", " >> ")) + guard("(%s & 31)", right);
            case 5, 6 -> left + any(List.of(" & ", " | ", " ^ ")) + right;
            case 7 -> left + any(List.of(" < ", " <= ", " == ", " != ", " > ", " && ", " || ")) + right;
            case 8 -> left + " ? " + right + " : " + operand.get();
            case 9 -> random.nextBoolean() ? any(List.of("~", "!")) + left : "-" + guard(smallValue(), left);
            case 10 -> "(" + any(INTEGERS) + ")" + left;
            default -> pointerRelation();
        };
        return "(" + form + ")";
    }

    /** A form whose value is small enough that the product of two cannot overflow. */
    private String smallValue() {
        return any(List.of("(short)%s", "(%s & 32767)", "(%s %% 1000)", "(unsigned char)%s", "(long)(int)%s"));
    }

    private String pointerRelation() {
        if (random.nextBoolean()) return address() + " == " + address();
        String array = array();
        String other = dares(10) ? array() : array;
        return "(%s + %s) %s (%s + %s)".formatted(array, index(), any(List.of("-", "<", ">=")), other, index());
    }

    private String leaf() {
        return switch (random.nextInt(10)) {
            case 0 -> "(" + any(EDGES) + ")";
            case 1 -> Integer.toString(random.nextInt(40));
            case 2 -> "(int)(hash >> " + random.nextInt(40) + ")";
            case 3 -> "table[" + index() + "]";
            case 4, 5 -> variable(Shape.INTEGER, Shape.COUNTER).name;
            default -> place();
        };
    }

    private String place() {
        return switch (random.nextInt(6)) {
            case 0, 1 -> variable(Shape.INTEGER).name;
            case 2 -> array() + "[" + index() + "]";
            case 3 -> "(*" + address() + ")";
            default ->
                record() + any(List.of(".tag", ".bits", ".flags", ".small", ".wide", ".inner.tag", ".inner.bits"));
        };
    }

    private String address() {
        Variable base = variable(Shape.POINTER, Shape.ARRAY);
        return base.shape == Shape.POINTER ? base.name : "(" + array() + " + " + index() + ")";
    }

    private String array() {
        return random.nextInt(3) == 0 ? record() + ".cells" : variable(Shape.ARRAY).name;
    }

    private String index() {
        Variable variable = variable(Shape.COUNTER, Shape.INTEGER);
        if (variable.shape == Shape.COUNTER) return variable.name + (dares(40) ? any(List.of(" + 1", " - 1")) : "");
        if (random.nextBoolean()) return Integer.toString(random.nextInt(LENGTH));
        return "(unsigned)" + variable.name + " % " + (dares(40) ? LENGTH + 2 : LENGTH);
    }

    private String record() {
        Variable variable = variable(Shape.RECORD, Shape.RECORD_POINTER);
        return variable.shape == Shape.RECORD ? variable.name : "(*" + variable.name + ")";
    }

    private Variable variable(Shape... shapes) {
        return any(visible.stream()
                .filter(variable -> List.of(shapes).contains(variable.shape))
                .toList());
    }

    private String guard(String form, String operand) {
        return dares(40) ? operand : form.formatted(operand);
    }

    /** Whether to leave out a guard, which a risky program does once in so many times. */
    private boolean dares(int rarity) {
        return random.nextInt(rarity) == 0 && isRisky;
    }

    private int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private void line(String form, Object... parts) {
        text.append(form.formatted(parts)).append('\n');
    }
}
