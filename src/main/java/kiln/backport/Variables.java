package kiln.backport;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import kiln.bake.Unbakeable;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.model.type.ArrayType;
import kiln.source.TokenKind;
import kiln.syntax.Declaration;
import kiln.syntax.InitializerSyntax;

/** Removes the variables that hold reflections, and gives values to those that the host could not initialise. */
final class Variables extends Part {
    private final IdentityHashMap<Declaration.Simple, Facts<Variable>> variables = new IdentityHashMap<>();

    Variables(Backport backport) {
        super(backport);
    }

    void register() {
        Set<Declaration.Simple> persistent = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Recording.DefinedVariable each : recording.variables) {
            if (each.variable().is(Variable.Trait.PERSISTENT)
                    && !backport.limits.isConstevalOnly(each.variable().type())) persistent.add(each.declaration());
        }
        persistent.forEach(this::leaveToBaker);
        for (Recording.DefinedVariable each : List.copyOf(recording.variables)) {
            if (!persistent.contains(each.declaration()) && hasOwnInitialiser(each.declaration()))
                variables.computeIfAbsent(each.declaration(), this::register).add(each.scope(), each.variable());
        }
        for (Recording.Whole whole : backport.outline.all()) {
            if (whole.declared().stream().allMatch(variables::containsKey))
                rewriter.add(whole.span(), Rewriter.Rank.STATEMENT, (at, changes) -> remove(whole, at, changes));
        }
    }

    /** It writes the value of a variable that keeps heap memory, in place of the whole initialiser. */
    private void leaveToBaker(Declaration.Simple declaration) {
        if (declaration.initializer() == null) return;
        InitializerSyntax written = declaration.initializer().get();
        rewriter.add(written.start(), written.end(), Rewriter.Rank.STATEMENT, (_, _) -> true);
    }

    /** The holder of structured bindings has no name, and a loop gives its variable a value. */
    private boolean hasOwnInitialiser(Declaration.Simple declaration) {
        return declaration.declarator().name() != null
                && !is(declaration.declarator().end().index(), TokenKind.COLON);
    }

    /** [expr.const] The address of a local is no constant to the host, so the variable that holds one is merely const. */
    private void demote(Recording.Whole whole, Position at, Changes changes) {
        for (Declaration declaration : whole.declared()) {
            if (!(requireNonNull(variables.get(declaration)).in(at.instance()) instanceof Facts.Fact<Variable> fact)
                    || !fact.meaning().is(Variable.Trait.FRAME_RELATIVE)) continue;
            int keyword = whole.span().start();
            while (!is(keyword, TokenKind.CONSTEXPR)) keyword++;
            if (declaration == whole.declared().getFirst()) changes.replace(keyword, keyword + 1, "");
            if (!fact.meaning().type().isReference()
                    && !is(declaration.location().index() - 1, TokenKind.CONST))
                changes.prefix(declaration.location().index(), "const");
        }
    }

    private boolean remove(Recording.Whole whole, Position at, Changes changes) {
        demote(whole, at, changes);
        for (Declaration declaration : whole.declared()) {
            List<Facts.Fact<Variable>> all =
                    requireNonNull(variables.get(declaration)).all(at.instance());
            if (all.isEmpty() || !all.stream().map(Facts.Fact::meaning).allMatch(this::canBeRemoved)) return false;
            // Other instantiations may need a template, or a member that only passes its class's argument on.
            boolean isOne = all.getFirst().instance().depth() <= at.instance().depth();
            if (!isOne
                    && (!((Declaration.Simple) declaration).heads().isEmpty()
                            || !backport.foreign.mayBeIn(
                                    declaration.location().index() + 1,
                                    whole.span().end()))) return false;
        }
        changes.replace(whole.span(), whole.span().scope().isLocal() ? ";" : "");
        return true;
    }

    /** A capture or a using-declaration is no expression, so it is not replaced, and the variable must stay. */
    private boolean canBeRemoved(Variable variable) {
        return backport.foreign.vanishes(variable) && !backport.foreign.isNamedAlone(variable.name());
    }

    private Facts<Variable> register(Declaration.Simple declaration) {
        Facts<Variable> facts = newFacts();
        int name = declaration.location().index();
        int end = declaration.initializer() == null
                ? declaration.declarator().end().index()
                : declaration.initializer().get().end();
        rewriter.add(
                name,
                Math.max(end, name + 1),
                Rewriter.Rank.STATEMENT,
                (at, changes) -> initialise(declaration, facts, at, changes));
        return facts;
    }

    private HostLimits.Need need(Variable variable) {
        return recording.values.containsKey(variable) && variable.initializer() instanceof Expression value
                ? backport.limits.of(value)
                : HostLimits.Need.NONE;
    }

    private boolean initialise(Declaration.Simple declaration, Facts<Variable> facts, Position at, Changes changes) {
        int start = declaration.initializer() == null
                ? declaration.declarator().end().index()
                : declaration.initializer().get().start();
        int end = declaration.initializer() == null
                ? start
                : declaration.initializer().get().end();
        Facts.Fact<Variable> only = facts.in(at.instance());
        List<Facts.Fact<Variable>> all = facts.all(at.instance());
        if (all.isEmpty() || !all.stream().allMatch(fact -> recording.values.containsKey(fact.meaning()))) return false;
        List<Facts.Fact<Variable>> kept = all.stream()
                .filter(fact -> only != null || !backport.foreign.vanishes(fact.meaning()))
                .toList();
        HostLimits.Need need =
                kept.stream().map(fact -> need(fact.meaning())).reduce(HostLimits.Need.NONE, HostLimits.Need::or);
        if (kept.size() < all.size() && backport.foreign.isIn(start, end)) need = HostLimits.Need.CERTAINLY;
        boolean isHeavyInCopy = only != null
                && at.instance().parent != null
                && start < end
                && requireNonNull(recording.values.get(only.meaning())).isHeavy();
        if (need == HostLimits.Need.NONE && !isHeavyInCopy) return false;
        String value;
        try {
            value = only != null
                    ? backport.values.spell(only, start, end, at, names -> initialiser(only.meaning(), names))
                    : kept.isEmpty()
                            ? Erasures.unusedValue(all.getFirst().scope())
                            : backport.dispatch.value(kept, start, end, at, true, this::tabulated);
        } catch (Unbakeable refusal) {
            if (need != HostLimits.Need.CERTAINLY) return false;
            if (!backport.foreign.isIn(start, end)) throw refusal;
            rewriter.rewrite(declaration.location().index() + 1, start, at, changes);
            backport.subexpressions.takeApart(start, end, at, changes, refusal);
            return true;
        }
        int name = declaration.location().index();
        rewriter.rewrite(name + 1, start, at, changes);
        if (only != null && only.meaning().type() instanceof ArrayType array && is(name + 2, TokenKind.RIGHT_BRACKET))
            changes.replaceInPassing(name + 2, name + 3, array.length() + "]");
        if (start == end) changes.suffix(start - 1, "= " + value);
        else if (need == HostLimits.Need.NONE) changes.replaceInPassing(start, end, "= " + value);
        else changes.replace(start, end, "= " + value);
        return true;
    }

    private String tabulated(Variable variable, HostNames names) {
        if (variable.type().isArray())
            throw new Unbakeable(
                    "it is a built-in array with another value in each instantiation; a std::array would do");
        return initialiser(variable, names);
    }

    private String initialiser(Variable variable, HostNames names) {
        return backport.values.initialiser(
                variable, requireNonNull(recording.values.get(variable)).value(), names);
    }
}
