package kiln.cache;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kiln.testing.Workspace;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A result is reused exactly when nothing that it depends on has changed. */
class ResultCacheTest {
    private static final String SOURCE = """
            #include <vector>
            enum class Step : char { one = 1 };
            constexpr int seeds[] = {3, 4};
            constexpr int other[] = {3, 4};
            struct Base { constexpr virtual int get() const { return 10; } };
            struct Derived : Base { /* override */ };
            struct Guard { int& total; constexpr ~Guard() { total += 100; } };
            struct Narrow { unsigned bits : 5 = 0; short initial = 6; };
            template <class T> constexpr T scaled(T n, int factor = 2) { return n * factor; }
            constexpr int unused() { return 77; }
            struct Result { int total; const int* seed; const char* text; double real; };
            constexpr Result compute() {
                std::vector<int> items;
                Narrow narrow;
                for (int i = 0; i < 210001; ++i) ++narrow.bits;
                int total = seeds[1] + narrow.bits + narrow.initial + scaled(int(Step::one));
                { Guard guard{total}; }
                Derived derived;
                items.push_back(static_cast<const Base&>(derived).get());
                return {total + items[0], seeds + 1, "text", 0.5};
            }
            constexpr Result result = compute();
            static_assert(*result.seed > 0);
            """;

    @TempDir
    Path directory;

    private Workspace workspace;

    @BeforeEach
    void evaluateOnce() {
        workspace = new Workspace(directory);
        workspace.set("KILN_CACHE", "on");
        workspace.set("KILN_CACHE_DIR", "cache");
        evaluate(SOURCE);
    }

    @Test
    void anEditElsewhereEvaluatesNothing() {
        String moved = "int before;\n\n" + SOURCE.replace("77", "78") + "int after() { return scaled(1L); }\n";
        assertEquals(evaluate(SOURCE), evaluate(moved));
        assertEquals(List.of(1L, 2L), evaluatedAndReused());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            one = 1          | one = 2
            seeds[] = {3, 4} | seeds[] = {3, 5}
            seeds + 1        | other + 1
            return 10        | return 11
            /* override */   | constexpr int get() const override { return 12; }
            += 100           | += 101
            bits : 5         | bits : 4
            initial = 6      | initial = 7
            factor = 2       | factor = 3
            n * factor       | n + factor
            , "text"         | , "test"
            0.5              | -0.5
            """)
    void anEditToWhatItUsesIsNoticed(String before, String after) {
        String edited = SOURCE.replace(before, after);
        String value = evaluate(edited);
        assertNotEquals(evaluate(SOURCE), value);
        assertEquals(evaluate(edited), value);
        assertEquals(List.of(2L, 2L), evaluatedAndReused());
    }

    @Test
    void anEditThatOnlyReflectionSeesIsNoticed() {
        String source = """
                #include <meta>
                enum Colour { red };
                consteval long heavy() {
                    long sum = 0;
                    for (int i = 0; i < 300000; ++i) sum += i % 2;
                    return sum + identifier_of(enumerators_of(^^Colour)[0]).size();
                }
                constexpr long result = heavy();
                """;
        for (String name : List.of("red", "green")) {
            workspace.write("a.cpp", source.replace("red", name));
            String out = workspace
                    .kiln("eval", "-std=c++26", "a.cpp", "-e", "result")
                    .expect(0)
                    .out();
            assertEquals(150000 + name.length(), Long.parseLong(out.strip()));
        }
    }

    @Test
    void aLowerLimitStillApplies() {
        workspace.kiln("check", "-std=c++20", "-fconstexpr-steps=1000", "a.cpp").expect(1);
    }

    @Test
    void aDamagedEntryIsRecomputed() throws IOException {
        String expected = evaluate(SOURCE);
        try (var files = Files.walk(directory.resolve("cache"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                byte[] bytes = Files.readAllBytes(file);
                bytes[bytes.length - 1] ^= 1;
                Files.write(file, bytes);
            }
        }
        assertEquals(expected, evaluate(SOURCE));
        assertEquals(List.of(2L, 1L), evaluatedAndReused());
    }

    @Test
    void itCanBeSwitchedOffBoundedAndCleared() {
        workspace.set("KILN_CACHE", "off");
        evaluate(SOURCE);
        assertEquals(List.of(1L, 0L), evaluatedAndReused());

        workspace.set("KILN_CACHE", "on");
        workspace.set("KILN_CACHE_SIZE", "0");
        evaluate(SOURCE.replace("0.5", "1.5"));
        assertTrue(workspace.kiln("cache", "stats").expect(0).out().contains("results    0"));

        workspace.kiln("cache", "clear").expect(0);
        assertEquals(List.of(0L, 0L), evaluatedAndReused());
    }

    @Test
    void onlySoManyVersionsOfOneEvaluationAreKept() {
        workspace.kiln("cache", "clear").expect(0);
        String assertion = "static_assert([] { int n = %d; for (int i = 0; i < 250000; ++i) n ^= 1; return n; }());\n";
        workspace.write(
                "a.cpp",
                IntStream.rangeClosed(1, 20).mapToObj(assertion::formatted).collect(Collectors.joining()));
        workspace.kiln("check", "a.cpp").expect(0);
        assertTrue(workspace.kiln("cache", "stats").expect(0).out().contains("results    16\n"));
    }

    private String evaluate(String source) {
        workspace.write("a.cpp", source);
        return workspace
                .kiln("eval", "-std=c++20", "a.cpp", "-e", "result")
                .expect(0)
                .out();
    }

    private List<Long> evaluatedAndReused() {
        Store.Statistics statistics = new Store(workspace.environment()).statistics();
        return List.of(statistics.evaluated(), statistics.reused());
    }
}
