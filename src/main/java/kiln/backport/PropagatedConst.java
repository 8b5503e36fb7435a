package kiln.backport;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kiln.model.Transcript;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import kiln.source.TokenKind;
import kiln.syntax.Attribute;
import kiln.syntax.ExpressionSyntax;

/** P1974: takes {@code propconst} out of each declaration, and adds its const where the member is named through a const object. */
final class PropagatedConst extends Part {
    /** The function leaves alone whatever is not const, so one text serves every instantiation. */
    private static final String PROPAGATE = """
            #ifndef KILN_BAKED_PROPAGATE
            #define KILN_BAKED_PROPAGATE
            namespace kiln_baked {
            template <class KilnT> struct kiln_deep { using kiln_type = const KilnT; };
            template <class KilnT> struct kiln_deep<KilnT*> { using kiln_type = typename kiln_deep<kiln_plain<KilnT>>::kiln_type* const; };
            template <class KilnT, decltype(sizeof 0) KilnN> struct kiln_deep<KilnT[KilnN]> { using kiln_type = typename kiln_deep<KilnT>::kiln_type[KilnN]; };
            template <class KilnT> struct kiln_propagated { using kiln_type = KilnT&&; };
            template <class KilnT> struct kiln_propagated<const KilnT> { using kiln_type = typename kiln_deep<KilnT>::kiln_type&&; };
            template <class KilnT> struct kiln_propagated<const KilnT&> { using kiln_type = typename kiln_deep<KilnT>::kiln_type&; };
            template <class KilnT> __attribute__((always_inline)) constexpr typename kiln_propagated<KilnT>::kiln_type kiln_propagate(KilnT&& kiln_member) noexcept {
                return const_cast<typename kiln_propagated<KilnT>::kiln_type>(kiln_member);
            }
            }
            #endif""";

    PropagatedConst(Backport backport) {
        super(backport);
    }

    void register() {
        for (int token = 0; token < tokens.size(); token++) {
            if (is(token, TokenKind.IDENTIFIER) && tokens.text(token).equals(Attribute.PROPCONST))
                replace(token, token + 1, "");
        }
        // [dcl.type.decltype] These ask for the declared type.
        Set<Integer> declaredTypes = new HashSet<>();
        for (Recording.Typed each : recording.typed) {
            if (is(each.operand().start() - 2, TokenKind.DECLTYPE)
                    && namesMember(each.operand().expression()))
                declaredTypes.add(each.operand().expression().location().index());
        }
        for (Object parsed : recording.parsed) {
            if (parsed instanceof ExpressionSyntax syntax
                    && namesMember(syntax)
                    && !declaredTypes.contains(syntax.location().index())) register(syntax);
        }
        for (Recording.DefinedBindings each : recording.bindings) {
            Type whole = each.holder().type().nonReference();
            if (whole.isConst() && whole.isClass() && propagates(whole.asClass()))
                throw Backport.refusal(
                        each.syntax().location().index(), "it binds a name to a propconst member of a const object");
        }
    }

    private static boolean namesMember(ExpressionSyntax syntax) {
        return syntax instanceof ExpressionSyntax.Id || syntax instanceof ExpressionSyntax.Member;
    }

    private void register(ExpressionSyntax syntax) {
        List<Expression> meanings = recording.elaborationsOf(syntax).stream()
                .map(Recording.Elaborated::expression)
                .toList();
        if (meanings.stream().noneMatch(PropagatedConst::hasGainedConst)) return;
        Transcript.Span span = spanOf(syntax);
        if (!meanings.stream().allMatch(meaning -> hasGainedConst(meaning) || !isConstPointer(meaning.type())))
            throw Backport.refusal(span.start(), "the member is propconst in only some instantiations");
        backport.preamble.add(PROPAGATE);
        rewriter.add(span, Rewriter.Rank.PART, (_, changes) -> {
            changes.insertEverywhere(span.start(), SUPPORT + "kiln_propagate(", false);
            changes.insertEverywhere(span.end(), ")", true);
            return false;
        });
    }

    private static boolean hasGainedConst(Expression expression) {
        return expression instanceof Expression.Convert conversion
                && conversion.operand() instanceof Expression.Member member
                && member.field().is(Field.Trait.PROPAGATES_CONST);
    }

    private static boolean isConstPointer(Type type) {
        return type.isConst() && type.innermostElement().isPointer();
    }

    private static boolean propagates(ClassEntity entity) {
        return entity.fields().stream().anyMatch(field -> field.is(Field.Trait.PROPAGATES_CONST))
                || entity.bases().stream().anyMatch(base -> propagates(base.entity()));
    }
}
