package kiln.backport;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.scope.Written;
import kiln.model.tree.Expression;
import kiln.options.Proposal;
import kiln.semantics.template.FunctionTemplate;
import kiln.source.TokenKind;
import kiln.syntax.Attribute;
import kiln.syntax.Declaration;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Specifier;
import kiln.syntax.TypeSpecifier;

/** Spells out what the proposals {@code implicit-constexpr}, {@code constexpr-class} and {@code persistent} leave unsaid. */
final class Proposals extends Part {
    private final Set<Integer> madeConstexpr = new HashSet<>();

    Proposals(Backport backport) {
        super(backport);
    }

    void register() {
        if (backport.options.has(Proposal.IMPLICIT_CONSTEXPR)) {
            replaceConditions();
            promote();
        }
        if (backport.options.has(Proposal.CONSTEXPR_CLASS)) recording.declarations.forEach(this::spreadConstexpr);
        if (backport.options.has(Proposal.PERSISTENT)) {
            new PropagatedConst(backport).register();
            keepDeclaredTypes();
        }
        new Demotions(backport).register();
    }

    /** P1235 */
    private void replaceConditions() {
        for (int token = 0; token < tokens.size(); token++) {
            if (!is(token, TokenKind.CONSTEXPR) || is(token - 1, TokenKind.IF) || !is(token + 1, TokenKind.LEFT_PAREN))
                continue;
            if (is(token + 2, TokenKind.TRUE)) replace(token, token + 4, "consteval");
            if (is(token + 2, TokenKind.FALSE)) replace(token, token + 4, "");
        }
    }

    /** Declares constexpr the functions that constants lead to and that the host can evaluate. What uses any other is baked. */
    private void promote() {
        HostLimits limits = backport.limits;
        for (Variable variable : List.copyOf(recording.values.keySet())) {
            if (variable.initializer() instanceof Expression value) limits.of(value);
        }
        for (Recording.DefinedFunction each : List.copyOf(recording.functions))
            limits.mayNeverBeConstant(each.function());
        for (Function function : limits.promotable()) {
            List<Written<Declaration.Simple>> declarations = new ArrayList<>(function.declarations());
            if (function.definition() != null) declarations.add(function.definition());
            if (function.specializes() != null
                    && !function.is(Function.Trait.EXPLICITLY_SPECIALIZED)
                    && function.specializes().template() instanceof FunctionTemplate template)
                declarations.addAll(FunctionTemplate.prototypeOf(template).declarations());
            for (Written<Declaration.Simple> declaration : declarations)
                makeConstexpr(declaration.syntax(), isExported(function, declaration));
        }
    }

    /** Constexpr makes a function inline, but other translation units may still need this one to define it. */
    private static boolean isExported(Function function, Written<Declaration.Simple> declaration) {
        return declaration.syntax().body() != null
                && !function.is(Function.Trait.INLINE)
                && !function.is(Function.Trait.INSTANTIATED)
                && !HostLimits.isDefinedInClass(function);
    }

    private void makeConstexpr(Declaration.Simple declaration, boolean isExported) {
        int first = declaration.specifiers().location().index();
        while (is(first, TokenKind.LEFT_BRACKET)) first = afterBalanced(first);
        int token = first;
        if (declaration.specifiers().has(Specifier.CONSTEXPR) || !madeConstexpr.add(token)) return;
        rewriter.add(token, token + 1, Rewriter.Rank.ANCHOR, (_, changes) -> {
            changes.prefix(token, isExported ? "__attribute__((__used__)) constexpr" : "constexpr");
            return false;
        });
    }

    /** P2350 */
    private void spreadConstexpr(Recording.Whole whole) {
        Declaration first = whole.declared().getFirst();
        if (first instanceof Declaration.Simple simple && simple.trailing().contains(Specifier.CONSTEXPR))
            makeConstexpr(simple, false);
        if (first.typeSpecifier() instanceof TypeSpecifier.ClassDefinition definition
                && Attribute.find(definition.head().attributes(), Attribute.CONSTEXPR_CLASS)
                        instanceof Attribute keyword)
            replace(keyword.location().index(), keyword.location().index() + 1, "");
    }

    /** To the host a variable that keeps heap memory is a reference, which {@code decltype} must not show. */
    private void keepDeclaredTypes() {
        Set<Integer> named = new HashSet<>();
        for (Recording.Elaborated each : recording.elaborated) {
            if (each.expression() instanceof Expression.VariableUse use
                    && use.variable().is(Variable.Trait.PERSISTENT))
                named.add(each.syntax().location().index());
        }
        for (Recording.Typed each : recording.typed) {
            int keyword = each.operand().start() - 2;
            int closing = each.operand().end();
            if (!(each.operand().expression() instanceof ExpressionSyntax.Id id)
                    || !is(keyword, TokenKind.DECLTYPE)
                    || !named.remove(id.location().index())) continue;
            rewriter.add(keyword, closing + 1, Rewriter.Rank.NAME, (_, changes) -> {
                changes.prefix(keyword, SUPPORT + "kiln_referent<");
                changes.suffix(closing, ">");
                return false;
            });
            backport.preamble.add("""
                    #ifndef KILN_BAKED_REFERENT
                    #define KILN_BAKED_REFERENT
                    namespace kiln_baked { template <class KilnT> using kiln_referent = const kiln_plain<KilnT>; }
                    #endif""");
        }
    }
}
