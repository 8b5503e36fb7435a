package kiln.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import kiln.diagnostic.Unsupported;
import kiln.options.Feature;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.Attribute;

/** [dcl.attr] Standard and GNU attributes. Those that change no meaning are dropped. */
final class AttributeParser extends ParserPart {
    private static final Set<String> MEANINGFUL = Set.of(
            "aligned",
            "packed",
            "may_alias",
            "no_unique_address",
            "mode",
            "vector_size",
            "noreturn",
            "assume",
            "weak",
            "nothrow",
            "gnu_inline",
            "cleanup",
            "scalar_storage_order",
            "ms_struct",
            "transparent_union",
            "constructor",
            "destructor",
            "init_priority",
            "alias");

    /** Those of them that need no {@code gnu::} between double brackets. */
    private static final Set<String> STANDARD = Set.of("no_unique_address", "noreturn", "assume");

    /** These promise what a running program is checked against, so they are kept only for its own declarations. */
    private static final Set<String> PROMISES = Set.of("nonnull", "returns_nonnull");

    /** The loader calls what these sections point to. */
    private static final List<String> CALLED_SECTIONS =
            List.of(".preinit_array", ".init_array", ".fini_array", ".ctors", ".dtors");

    AttributeParser(Parser parser) {
        super(parser);
    }

    boolean atAttribute() {
        return at(TokenKind.ATTRIBUTE)
                || at(TokenKind.ALIGNAS)
                || (at(TokenKind.LEFT_BRACKET) && peek(1) == TokenKind.LEFT_BRACKET && peek(2) != TokenKind.COLON);
    }

    void skip() {
        if (atAttribute()) parse(new ArrayList<>());
    }

    void parse(List<Attribute> into) {
        while (atAttribute()) {
            if (at(TokenKind.ALIGNAS)) {
                Location location = advance();
                into.add(new Attribute(
                        "aligned", parser.names.argumentList(TokenKind.LEFT_PAREN, TokenKind.RIGHT_PAREN), location));
                continue;
            }
            boolean gnu = accept(TokenKind.ATTRIBUTE);
            if (gnu && (!at(TokenKind.LEFT_PAREN) || peek(1) != TokenKind.LEFT_PAREN)) throw expected("'(('");
            int end = afterBalanced(parser.position);
            parser.position += 2;
            boolean isGnuList = gnu || (accept(TokenKind.USING) && word().equals("gnu"));
            while (parser.position < end - 2) attribute(isGnuList, into);
            parser.position = end;
        }
    }

    /** Takes a name, which means the same between double underscores. */
    private String word() {
        String spelling = text();
        advance();
        return spelling.length() > 4 && spelling.startsWith("__") && spelling.endsWith("__")
                ? spelling.substring(2, spelling.length() - 2)
                : spelling;
    }

    private void attribute(boolean isGnuList, List<Attribute> into) {
        if (at(TokenKind.ASSIGN)) {
            into.add(parser.reflection.annotation());
            return;
        }
        if (isOpeningBracket(kind())) {
            skipBalanced();
            return;
        }
        Location location = here();
        String name = word();
        boolean isKnown = isGnuList || STANDARD.contains(name);
        if (accept(TokenKind.SCOPE)) {
            isKnown = name.equals("gnu");
            location = here();
            name = word();
        }
        if (!isKnown) return;
        if (at(TokenKind.LEFT_PAREN) && peek(1) == TokenKind.STRING) refuseIfMeaningful(name, location);
        if (!MEANINGFUL.contains(name) && !(isInProgram(location) && PROMISES.contains(name))) return;
        if (name.equals("mode")) {
            // The operand is a bare word, which the attribute's location leads to.
            if (at(TokenKind.LEFT_PAREN)) into.add(new Attribute(name, List.of(), new Location(parser.position + 1)));
            return;
        }
        List<ArgumentSyntax> arguments = at(TokenKind.LEFT_PAREN)
                ? parser.names.argumentList(TokenKind.LEFT_PAREN, TokenKind.RIGHT_PAREN)
                : List.of();
        into.add(new Attribute(name, arguments, location));
    }

    private boolean isInProgram(Location location) {
        return parser.options.has(Feature.PROGRAM) && !parser.tokens.isInSystemHeader(location);
    }

    /** These attributes only guide code generation, except with certain strings. */
    private void refuseIfMeaningful(String name, Location location) {
        for (int index = parser.position + 1; parser.tokens.kind(index) == TokenKind.STRING; index += 2) {
            String operand = parser.tokens.text(index);
            boolean matters = switch (name) {
                case "target" -> operand.equals("\"default\"");
                case "section" ->
                    isInProgram(location) && CALLED_SECTIONS.stream().anyMatch(operand::contains);
                case "optimize" -> parser.options.isChangedByOptimiser(operand);
                default -> false;
            };
            if (matters) throw new Unsupported(location, "the attribute " + name + "(" + operand + ")");
        }
    }
}
