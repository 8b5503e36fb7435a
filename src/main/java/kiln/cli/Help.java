package kiln.cli;

/** What {@code kiln --help} prints. */
final class Help {
    static final String TEXT = """
            Kiln evaluates C++ constant expressions quickly and hands the results to your compiler.

            usage: kiln COMPILER ARGUMENT...                    bake heavy constants, then run g++ or clang++
                   kiln check [FLAG...] FILE...                 analyse files and evaluate every constant expression
                   kiln eval [FLAG...] [FILE] -e EXPR [--json]  print one value
                   kiln bake [FLAG...] FILE [-o OUT]            write the source with heavy constants replaced
                   kiln --help | --version

            Flags are GCC's and Clang's: -std=c++20, -I, -isystem, -include, -D, -U, @file and the rest. Also:
              --host COMPILER         whose headers and macros to use (default: $CXX, else g++)
              -fconstexpr-steps=N     most loop iterations and calls in one evaluation (default 10000000000; 0: no limit)
              -fconstexpr-depth=N     deepest nesting of calls (default 100000)
              -ftemplate-depth=N      deepest nesting of instantiations (default 2048)
              -fkiln-memory=MIB       most memory that evaluated objects may take (default 1024)

            Exit status: 0 fine; 1 the program is wrong; 2 bad usage; 3 unsupported, or a bug in Kiln.
            The launcher returns the compiler's status. docs/commands.md has the details.
            """;

    private Help() {}
}
