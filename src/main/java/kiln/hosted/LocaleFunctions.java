package kiln.hosted;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import kiln.machine.Pointer;
import kiln.machine.Scalar;
import org.jspecify.annotations.Nullable;

/** C 7.11 and 7.29.6: the "C" locale, with ASCII or UTF-8 as its encoding, and conversions between narrow and wide text. */
final class LocaleFunctions {
    private static final int CHARACTER_CATEGORY = 0;
    private static final int ALL_CATEGORIES = 6;
    private static final int LONGEST_SEQUENCE = 4;
    private static final int INCOMPLETE = -2;

    // In struct lconv, ten strings are followed by fourteen numbers.
    private static final int CONVENTION_STRINGS = 10;
    private static final int CONVENTION_NUMBERS = 14;

    private Charset encoding = StandardCharsets.US_ASCII;

    @Nullable
    Routine find(String name) {
        return switch (name) {
            case "setlocale" -> this::select;
            case "localeconv" -> LocaleFunctions::conventions;
            case "__ctype_get_mb_cur_max" -> _ -> isUnicode() ? LONGEST_SEQUENCE : 1;
            case "__kiln_wide_classes" -> call -> isUnicode() ? UnicodeClasses.of((int) call.integer(0)) : 0;
            case "__kiln_wide_lower" ->
                call -> isUnicode() ? Character.toLowerCase((int) call.integer(0)) : call.integer(0);
            case "__kiln_wide_upper" ->
                call -> isUnicode() ? Character.toUpperCase((int) call.integer(0)) : call.integer(0);
            case "mbsinit" -> call -> call.pointer(0).isNull() || call.load(call.pointer(0), 0, Scalar.I32) == 0;
            case "btowc", "wctob" -> call -> (call.integer(0) & ~0x7F) == 0 ? call.integer(0) : -1;
            case "mbrtowc", "mbrtoc32" -> call -> toWide(call, call.pointer(0), 1, state(call, 3));
            case "mbrlen" -> call -> toWide(call, Pointer.NULL, 0, state(call, 2));
            case "mbtowc" -> call -> Math.max(toWide(call, call.pointer(0), 1, Pointer.NULL), -1);
            case "mblen" -> call -> Math.max(toWide(call, Pointer.NULL, 0, Pointer.NULL), -1);
            case "wcrtomb", "c32rtomb" -> call -> call.pointer(0).isNull() ? 1 : toNarrow(call);
            case "wctomb" -> call -> call.pointer(0).isNull() ? 0 : toNarrow(call);
            case "mbstowcs" -> call -> convert(call, call.text(1), true, _ -> {});
            case "wcstombs" -> call -> convert(call, call.wideText(1), false, _ -> {});
            case "mbsrtowcs" -> call -> convertOnward(call, true);
            case "wcsrtombs" -> call -> convertOnward(call, false);
            default -> null;
        };
    }

    Runnable checkpoint() {
        Charset saved = encoding;
        return () -> encoding = saved;
    }

    private boolean isUnicode() {
        return encoding.equals(StandardCharsets.UTF_8);
    }

    /** Wide text from narrow, which has one byte in each {@code char}. */
    String decode(String narrow) {
        try {
            return encoding.newDecoder()
                    .decode(ByteBuffer.wrap(narrow.getBytes(StandardCharsets.ISO_8859_1)))
                    .toString();
        } catch (CharacterCodingException _) {
            throw Errno.EILSEQ.error();
        }
    }

    String encode(String wide) {
        try {
            return StandardCharsets.ISO_8859_1
                    .decode(encoding.newEncoder().encode(CharBuffer.wrap(wide)))
                    .toString();
        } catch (CharacterCodingException _) {
            throw Errno.EILSEQ.error();
        }
    }

    /** Other locales fail, as they do where they are not installed. The user's own is taken for its encoding alone. */
    private Pointer select(Call call) {
        boolean affectsEncoding = call.integer(0) == CHARACTER_CATEGORY || call.integer(0) == ALL_CATEGORIES;
        if (!call.pointer(1).isNull()) {
            String name = call.string(1);
            if (!List.of("", "C", "POSIX", "C.UTF-8", "C.utf8").contains(name)) return Pointer.NULL;
            for (String variable : List.of("LC_ALL", "LC_CTYPE", "LANG")) {
                if (name.isEmpty()) name = call.environment().value(call, variable);
            }
            if (affectsEncoding)
                encoding = name.endsWith(".UTF-8") || name.endsWith(".utf8")
                        ? StandardCharsets.UTF_8
                        : StandardCharsets.US_ASCII;
        }
        return call.staticText(affectsEncoding && isUnicode() ? "C.UTF-8" : "C");
    }

    private static Pointer conventions(Call call) {
        return call.staticObject("the result of localeconv", (CONVENTION_STRINGS + 2) * Long.BYTES, result -> {
            for (long i = 0; i < CONVENTION_STRINGS; i++)
                call.storePointer(result, i * Long.BYTES, call.staticText(i == 0 ? "." : ""));
            for (long i = 0; i < CONVENTION_NUMBERS; i++)
                call.store(result, CONVENTION_STRINGS * Long.BYTES + i, Scalar.I8, Byte.MAX_VALUE);
        });
    }

    /** An {@code mbstate_t} holds the number of bytes of an unfinished character, and then those bytes. */
    private static Pointer state(Call call, int argument) {
        return call.pointer(argument).isNull()
                ? call.staticObject("the state of " + call.name(), Long.BYTES, _ -> {})
                : call.pointer(argument);
    }

    /** The length of the sequence that a byte begins. */
    int sequenceLength(int first) {
        return isUnicode() ? Math.clamp(Integer.numberOfLeadingZeros(~first << 24), 1, LONGEST_SEQUENCE) : 1;
    }

    private long toWide(Call call, Pointer result, int textArgument, Pointer state) {
        if (call.pointer(textArgument).isNull()) return 0;
        var bytes = new StringBuilder();
        long pending = state.isNull() ? 0 : call.load(state, 0, Scalar.I32);
        for (long i = 0; i < pending; i++) bytes.append((char) call.load(state, Integer.BYTES + i, Scalar.U8));
        long used = 0;
        while (bytes.isEmpty() || bytes.length() < sequenceLength(bytes.charAt(0))) {
            if (used == call.integer(textArgument + 1)) return keep(call, state, bytes.toString(), INCOMPLETE);
            bytes.append((char) call.text(textArgument).at(used++));
        }
        int character = decode(bytes.toString()).codePointAt(0);
        if (!result.isNull()) call.store(result, 0, Scalar.I32, character);
        return keep(call, state, "", character == 0 ? 0 : used);
    }

    private static long keep(Call call, Pointer state, String unfinished, long result) {
        if (state.isNull()) return result;
        call.store(state, 0, Scalar.I32, unfinished.length());
        new Characters(call, state, false).write(Integer.BYTES, unfinished);
        return result;
    }

    private int toNarrow(Call call) {
        String bytes = encode(Character.toString(Characters.codePoint((int) call.integer(1))));
        call.text(0).write(0, bytes);
        return bytes.length();
    }

    private long convertOnward(Call call, boolean widens) {
        var source = new Characters(call, call.loadPointer(call.pointer(1), 0), !widens);
        return convert(call, source, widens, rest -> call.storePointer(call.pointer(1), 0, rest));
    }

    /** Converts as many whole characters as fit; with no target, only counts. */
    private long convert(Call call, Characters source, boolean widens, Consumer<Pointer> stoppedAt) {
        boolean stores = !call.pointer(0).isNull();
        long room = stores && call.integer(2) >= 0 ? call.integer(2) : Long.MAX_VALUE;
        var target = new Characters(call, call.pointer(0), widens);
        long read = 0;
        long written = 0;
        while (written < room && source.at(read) != 0) {
            int taken = widens ? sequenceLength(source.at(read)) : 1;
            String text = source.from(read).read(taken);
            String converted = widens ? decode(text) : encode(text);
            int size = widens ? 1 : converted.length();
            if (size > room - written) break;
            if (stores) target.write(written, converted);
            read += taken;
            written += size;
        }
        boolean isComplete = written < room && source.at(read) == 0;
        if (stores && isComplete) target.set(written, 0);
        if (stores) stoppedAt.accept(isComplete ? Pointer.NULL : source.pointer(read));
        return written;
    }
}
