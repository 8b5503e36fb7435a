package kiln.hosted;

import java.nio.charset.StandardCharsets;
import kiln.lower.intrinsic.VariadicArguments;
import org.jspecify.annotations.Nullable;

/** C 7.21.6 and 7.29.2: the {@code printf} and {@code scanf} families. A name is made of an optional v, a destination and an optional w. */
record FormatFunctions(boolean takesList, boolean isWide, World world) {
    static @Nullable Routine find(String name, World world) {
        if (!name.endsWith("printf") && !name.endsWith("scanf")) return null;
        boolean takesList = name.startsWith("v");
        String plain = name.substring(takesList ? 1 : 0);
        boolean isWide = plain.endsWith("wprintf") || plain.endsWith("wscanf");
        return new FormatFunctions(takesList, isWide, world).find(plain);
    }

    private @Nullable Routine find(String name) {
        return switch (name) {
            case "printf", "wprintf" -> call -> print(call, call.standardStream(1), 0);
            case "fprintf", "fwprintf" -> call -> print(call, call.stream(0), 1);
            case "sprintf" -> call -> store(call, 1, Long.MAX_VALUE);
            case "snprintf", "swprintf" -> this::storeWithin;
            case "asprintf" -> this::allocate;
            case "dprintf" -> this::send;
            case "scanf", "wscanf" -> call -> scan(call, Source.of(call.standardStream(0)), 0);
            case "fscanf", "fwscanf" -> call -> scan(call, Source.of(call.input(0)), 1);
            case "sscanf", "swscanf" -> call -> scan(call, Source.of(text(call, 0)), 1);
            default -> null;
        };
    }

    private Characters text(Call call, int argument) {
        return new Characters(call, call.pointer(argument), isWide);
    }

    private VariadicArguments arguments(Call call, int format) {
        return takesList ? call.list(format + 1) : call.rest(format + 1);
    }

    private String formatted(Call call, int format) {
        return new Printer(call, arguments(call, format), isWide)
                .print(text(call, format).read());
    }

    private int print(Call call, Stream stream, int format) {
        String text = formatted(call, format);
        StreamFunctions.write(stream, isWide ? call.locale().encode(text) : text);
        return text.codePointCount(0, text.length());
    }

    private long storeWithin(Call call) {
        long size = call.integer(1);
        // The size is an upper bound, not a claim: only what is written must fit.
        long length = store(call, 2, size < 0 ? Long.MAX_VALUE : size);
        return isWide && length >= size ? -1 : length;
    }

    private int store(Call call, int format, long size) {
        var printer = new Printer(call, arguments(call, format), isWide);
        String text = printer.print(text(call, format).read());
        int length = text.codePointCount(0, text.length());
        if (size == 0) return length;
        int kept = (int) Math.min(length, size - 1);
        printer.checkApartFrom(text(call, 0), kept + 1L);
        text(call, 0).write(0, text.substring(0, text.offsetByCodePoints(0, kept)) + '\0');
        return length;
    }

    private int allocate(Call call) {
        String text = formatted(call, 1);
        call.storePointer(call.pointer(0), 0, Characters.allocate(call, text, false));
        return text.length();
    }

    private int send(Call call) {
        String text = formatted(call, 1);
        world.write((int) call.integer(0), text.getBytes(StandardCharsets.ISO_8859_1));
        return text.length();
    }

    private int scan(Call call, Source source, int format) {
        return new Scanner(call, arguments(call, format), source, isWide)
                .scan(text(call, format).read());
    }
}
