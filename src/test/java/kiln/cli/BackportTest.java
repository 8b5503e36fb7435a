package kiln.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import kiln.testing.Workspace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** C++26 through the launcher and {@code kiln bake}: what the host is given, and what the user is told. */
class BackportTest {
    private static final String SUM = """
            #pragma once
            #include <meta>
            template <class T> int sum(const T& object) {
                int total = 0;
                template for (constexpr auto field : std::define_static_array(
                                  nonstatic_data_members_of(^^T, std::meta::access_context::current())))
                    total += object.[:field:];
                return total;
            }
            """;
    private static final String MAIN = """
            #include <sum.h>
            #include <meta>
            struct Point { int x; %s y; };
            int measure(const Point& point) { return %s; }
            int main() { return measure({3, 4}); }
            """;

    private final Workspace workspace;

    BackportTest(@TempDir Path directory) {
        workspace = new Workspace(directory);
        workspace.write("the library/sum.h", SUM);
        workspace.write("main.cpp", MAIN.formatted("int", "sum(point)"));
    }

    @Test
    void bakedSourceIsCxx20ThatStandsAlone() {
        workspace
                .kiln("bake", "-std=c++26", "-Ithe library", "main.cpp", "-o", "baked.cpp")
                .expect(0);
        workspace
                .run("g++", "-std=c++20", "-Wall", "-Wextra", "-Werror", "baked.cpp", "-o", "program")
                .expect(0);
        workspace.run("./program").expect(7);
    }

    @Test
    void theCodeIsThatOfTheSumWrittenByHand() {
        workspace.write(
                "hand/main.cpp", MAIN.formatted("int", "point.x + point.y").replaceAll("#include.*", ""));
        assertEquals(
                workspace
                        .run("g++", "-std=c++20", "-O2", "-S", "hand/main.cpp", "-o", "-")
                        .expect(0)
                        .out()
                        .replaceAll("\\.LF[BE]\\d+", ""),
                workspace
                        .kiln("g++", "-freflection", "-O2", "-S", "-Ithe library", "main.cpp", "-o", "-")
                        .expect(0)
                        .out()
                        .replaceAll("\\.LF[BE]\\d+", ""));
    }

    @Test
    void debugLinesAndDependenciesNameTheUsersFiles() {
        workspace
                .kiln("g++", "-std=c++26", "-g", "-MMD", "-S", "-Ithe library", "main.cpp")
                .expect(0);
        String assembly = workspace.read("main.s");
        assertTrue(
                assembly.matches("(?s).*\\.file (\\d+) \"the library/sum.h\".*\\.loc \\1 7 .*"),
                "line 7 of sum.h has code");
        assertFalse(assembly.matches("(?s).*\\n_Z\\w*(kiln|meta)\\w*:.*"), "nothing of reflection is defined");
        assertEquals("main.o: main.cpp \\\n the\\ library/sum.h\n", workspace.read("main.d"));
    }

    @Test
    void aLibraryOnTheSystemPathIsRewrittenToo() {
        workspace
                .kiln("g++", "-std=c++26", "-isystem", "the library", "-c", "main.cpp")
                .expect(0);
        workspace.kiln("g++", "-std=c++26", "main.o", "-o", "program").expect(0);
        workspace.run("./program").expect(7);
    }

    @Test
    void aMistakeIsReportedWhereItWasWritten() {
        workspace.write("main.cpp", MAIN.formatted("struct { int z; }", "sum(point)"));
        String err = workspace
                .kiln("g++", "-std=c++26", "-Ithe library", "-c", "main.cpp")
                .expect(1)
                .err();
        assertTrue(err.startsWith("the library/sum.h:7:"), err);
    }

    @Test
    void theCompilersWarningsPointIntoTheExpansion() {
        workspace.write("main.cpp", MAIN.formatted("long", "sum(point)"));
        String err = workspace
                .kiln("g++", "-std=c++26", "-Werror=conversion", "-Ithe library", "-c", "main.cpp")
                .expect(1)
                .err();
        assertTrue(err.contains("the library/sum.h:7:"), err);
    }

    /** GCC 12 cannot evaluate an implicit virtual destructor. */
    @Test
    void aConstantThatTheCompilerRefusesIsBaked() {
        workspace.write("main.cpp", """
                struct Shape { constexpr virtual ~Shape() {} };
                struct Square : Shape { int side = 3; };
                constexpr int side = Square().side;
                int main() { template for (int factor : {2}) return side * factor; }
                """);
        assertEquals(
                "",
                workspace
                        .kiln("g++", "-std=c++26", "main.cpp", "-o", "program")
                        .expect(0)
                        .err());
        workspace.run("./program").expect(6);
    }

    @Test
    void whatCannotBeWrittenIsRefused() {
        workspace.write("main.cpp", """
                #include <meta>
                template <std::meta::info Space> int read() { namespace alias = [:Space:]; return alias::value; }
                namespace later { int value; }
                int main() { return read<^^later>(); }
                """);
        String err = workspace.kiln("g++", "-std=c++26", "main.cpp").expect(3).err();
        assertTrue(err.startsWith("main.cpp:2:") && err.contains("writing this as C++20"), err);
        workspace.kiln("bake", "-std=c++26", "main.cpp").expect(3);
    }

    @Test
    void whatKilnLacksIsNotCalledWrong() {
        for (String source : List.of(
                "export module a;",
                "import std;",
                "int f(int x) pre(x > 0);",
                "auto f = [](int x) post(r: r > 0) { return x; };",
                "void f() { contract_assert(true); }",
                "struct A {}; struct B : virtual A { constexpr B() {} };")) {
            workspace.write("main.cpp", source);
            workspace.kiln("check", "-std=c++26", "main.cpp").expect(3);
        }
    }

    @Test
    void aBindingThatWouldLoseItsConstIsRefused() {
        workspace.write("main.cpp", "struct B { int propconst* p; }; int f(const B& b) { auto& [q] = b; return *q; }");
        workspace
                .kiln("bake", "-std=c++20", "-fkiln-proposal=persistent", "main.cpp")
                .expect(3);
    }
}
