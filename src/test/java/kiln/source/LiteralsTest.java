package kiln.source;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import kiln.options.LanguageOptions;
import kiln.options.Standard;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** [lex.literal] */
class LiteralsTest {
    private static final LanguageOptions OPTIONS = LanguageOptions.of(Standard.CXX23);

    private static int[] units(String... spellings) {
        return Literals.strings(List.of(spellings), OPTIONS).units();
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '`',
            value = {
                "0, false, 10, 0, ``",
                "017u, false, 8, 017, u",
                "0b1'0, false, 2, 10, ``",
                "0xE_km, false, 16, E, _km",
                "09.5e-3f, true, 10, 09.5e-3, f",
                "0x1.8p1L, true, 16, 0x1.8p1, L"
            })
    void aNumberSplitsIntoItsParts(String spelling, boolean floating, int radix, String digits, String suffix) {
        assertEquals(new NumberLiteral(floating, radix, digits, suffix), Literals.number(spelling));
    }

    @ParameterizedTest
    @ValueSource(strings = {"08", "0b2", "0x", "1e+", "0x1.8", "1.2.3", "0xe+1"})
    void aMalformedNumberIsRefused(String spelling) {
        assertThrows(MalformedLiteral.class, () -> Literals.number(spelling));
    }

    @Test
    void escapesGiveUnitsAndCharactersAreEncoded() {
        assertArrayEquals(new int[] {10, 65, 255, 0xC3, 0xA9}, units("\"\\n\\101\\xff\\u{e9}\""));
        assertArrayEquals(new int[] {0xD83D, 0xDD25}, units("u\"\\N{FIRE}\""));
        assertArrayEquals(new int[] {'\\', 'n', ')', '"'}, units("R\"x(\\n)\")x\""));
    }

    @Test
    void onePrefixAppliesToAllAdjacentStrings() {
        assertArrayEquals(new int[] {0xE9, 'b'}, units("\"é\"", "U\"b\""));
        assertThrows(MalformedLiteral.class, () -> units("u\"a\"", "U\"b\""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"''", "u8'é'", "u'🔥'", "'\\x'", "U'\\U0000D800'"})
    void aMalformedCharacterIsRefused(String spelling) {
        assertThrows(MalformedLiteral.class, () -> Literals.character(spelling, OPTIONS));
    }

    @Property(seed = "1", tries = 300)
    void anyBytesSurviveDecoding(@ForAll byte[] bytes) {
        assertArrayEquals(bytes, SourceText.encode(SourceText.decode(bytes, 0, bytes.length)));
    }
}
