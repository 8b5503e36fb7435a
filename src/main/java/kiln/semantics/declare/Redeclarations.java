package kiln.semantics.declare;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Namespace;
import kiln.model.entity.UnresolvedName;
import kiln.model.entity.Variable;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.NameTable;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.tree.Expression;
import kiln.model.type.FunctionType;
import kiln.model.type.Type;
import kiln.options.Standard;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.lookup.Found;
import kiln.semantics.template.FunctionTemplate;
import kiln.semantics.template.TemplateHeads;
import kiln.semantics.template.WrittenArgument;
import kiln.source.Location;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.Declaration;
import kiln.syntax.Declarator;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Fundamental;
import kiln.syntax.Name;
import kiln.syntax.Specifier;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TypeSpecifier;
import org.jspecify.annotations.Nullable;

/** [basic.link], [temp.over.link], [temp.expl.spec], [temp.explicit] Finds the function that a later declaration is about. */
public final class Redeclarations extends RuleSet {
    private static final int LONGEST_UNINDEXED = 32;

    private final Map<NameTable, Map<String, OverloadIndex>> indexes = new HashMap<>();

    public Redeclarations(Rules rules) {
        super(rules);
    }

    /** The member of {@code owner} that is the same function or function template as a newly made one. */
    @Nullable
    Entity find(Entity declared, NameTable table, Entity owner) {
        List<Declared> candidates = table.all(declared.name());
        if (candidates.isEmpty()) return null;
        Declaration.Simple declaration = syntaxOf(declared);
        if (candidates.size() > LONGEST_UNINDEXED && !rules.isTrusted(declaration.location()))
            candidates = indexes.computeIfAbsent(table, _ -> new HashMap<>())
                    .computeIfAbsent(declared.name(), _ -> new OverloadIndex(rules))
                    .narrow(candidates, declared);
        // Two definitions are never of one function, so most overloads in headers need not be compared.
        boolean skipDefined =
                FunctionDeclarations.isDefinition(declaration) && rules.tokens.isInSystemHeader(declaration.location());
        for (Entity earlier : similar(declared, candidates, owner)) {
            if (!(skipDefined && FunctionTemplate.prototypeOf(earlier).definition() != null)
                    && correspond(earlier, declared)) return earlier;
        }
        return null;
    }

    private static Declaration.Simple syntaxOf(Entity entity) {
        return FunctionTemplate.prototypeOf(entity).declarations().getFirst().syntax();
    }

    /** The candidates that could correspond, judging by syntax alone. */
    private static List<Entity> similar(Entity declared, List<Declared> candidates, Entity owner) {
        List<Entity> similar = new ArrayList<>();
        for (Declared candidate : candidates) {
            Entity earlier = candidate.entity();
            if (earlier.getClass() != declared.getClass()
                    || FunctionTemplate.prototypeOf(earlier).isInvalid()) continue;
            boolean sameScope = earlier.owner() == owner
                    || (owner instanceof Namespace
                            && (FunctionTemplate.prototypeOf(earlier).is(Function.Trait.C_LINKAGE)
                                    || requireNonNull(syntaxOf(declared)
                                                            .declarator()
                                                            .name())
                                                    .qualifier()
                                            != null));
            if (!sameScope
                    || (earlier instanceof FunctionTemplate one
                            && !TemplateHeads.haveSameShape(
                                    one.head().syntax(),
                                    ((FunctionTemplate) declared).head().syntax()))) continue;
            Declarator.FunctionPart first =
                    FunctionTemplate.prototypeOf(earlier).declarations().isEmpty()
                            ? null
                            : syntaxOf(earlier).declarator().function();
            Declarator.FunctionPart second = syntaxOf(declared).declarator().function();
            boolean packsExpanded = owner instanceof ClassEntity entity && entity.is(ClassEntity.Trait.INSTANTIATED);
            if (first == null
                    || second == null
                    || packsExpanded
                    || (arity(first) == arity(second) && first.refQualifier() == second.refQualifier()))
                similar.add(earlier);
        }
        return similar;
    }

    /** One parameter may turn out to be {@code void}. */
    private static int arity(Declarator.FunctionPart part) {
        return part.parameters().size() == 1
                        && part.parameters().getFirst().declarator().parts().isEmpty()
                        && part.parameters().getFirst().specifiers().type() instanceof TypeSpecifier.Builtin builtin
                        && builtin.type() == Fundamental.VOID
                ? 0
                : part.parameters().size();
    }

    private static boolean haveSameSignature(Entity first, Entity second) {
        return FunctionTemplate.prototypeOf(first)
                .type()
                .hasSameSignature(FunctionTemplate.prototypeOf(second).type());
    }

    private boolean correspond(Entity first, Entity second) {
        if (!haveSameSignature(first, second)) return false;
        Function one = FunctionTemplate.prototypeOf(first);
        if ((first != one || one.isConversion())
                && !(one.is(Function.Trait.DEDUCED_RETURN) && first == one)
                && one.type().result()
                        != FunctionTemplate.prototypeOf(second).type().result()) return false;
        if (first instanceof FunctionTemplate template
                && !rules.heads
                        .valueTypes(template.head())
                        .equals(rules.heads.valueTypes(((FunctionTemplate) second).head()))) return false;
        return rules.subsumption.key(first).equals(rules.subsumption.key(second));
    }

    void merge(Entity earlier, Entity declared, Declaration.Simple declaration, Scope scope) {
        Function function = FunctionTemplate.prototypeOf(earlier);
        if (!rules.tokens.isInSystemHeader(declaration.location())
                && !function.declarations().isEmpty()
                && !function.isInPattern()) {
            Function later = FunctionTemplate.prototypeOf(declared);
            if (earlier == function
                    && !function.is(Function.Trait.DEDUCED_RETURN)
                    && function.type().result() != later.type().result())
                throw Problem.REDECLARED.at(declaration.location(), function);
            Declaration.Simple first = function.declarations().getFirst().syntax();
            boolean agrees = first.has(Specifier.CONSTEXPR) == declaration.has(Specifier.CONSTEXPR)
                    && first.has(Specifier.CONSTEVAL) == declaration.has(Specifier.CONSTEVAL);
            if (!agrees
                    && !function.is(Function.Trait.EXPLICITLY_SPECIALIZED)
                    && !function.is(Function.Trait.C_LINKAGE))
                throw Problem.CONSTEXPR_MISMATCH.at(declaration.location(), function);
            if (rules.c == null && !scope.isInstantiated())
                new FunctionChecks(rules).checkRedeclaration(earlier, later, declaration, scope);
        }
        FunctionDeclarations.addSpecifiers(function, declaration);
        ImpliedConstexpr.add(function, declaration, rules);
        if (declaration.has(Specifier.DEFAULTED)) function.add(Function.Trait.DEFAULTED_LATER);
        if (earlier instanceof FunctionTemplate template) template.redeclare(((FunctionTemplate) declared).head());
        function.declarations().add(new Written<>(declaration, scope));
    }

    /** A declaration with a qualified name, or an explicit specialisation. */
    void declare(Declaration.Simple declaration, Name name, Scope lexical) {
        OutOfLine.Entered entered = rules.outOfLine.enter(name, declaration.heads(), lexical);
        Scope scope = entered.scope();
        Entity owner = scope.entity();
        TemplateHeadSyntax head = entered.ownHead();
        boolean isTemplateId = name instanceof Name.Simple simple
                && simple.arguments() != null
                && declaration.specifiers().type() != null;
        boolean specializesMember = !declaration.heads().isEmpty()
                && owner instanceof ClassEntity instance
                && instance.is(ClassEntity.Trait.INSTANTIATED);
        if (head == null ? isTemplateId || specializesMember : head.parameters().isEmpty()) {
            Function function = specializationFor(declaration, name, scope, lexical);
            specializeExplicitly(function, declaration);
            rules.functions.define(function, declaration, scope);
            return;
        }
        Entity declared = rules.functions.create(declaration, scope, owner, head);
        if (untypedMember(owner, declared.name()) instanceof Entity untyped) {
            rules.outOfLine.file(untyped.location(), declaration);
            return;
        }
        Entity earlier = member(declared, owner, declaration);
        if (earlier.isInPattern()) {
            rules.outOfLine.file(syntaxOf(earlier).declarator(), declaration);
            return;
        }
        if (owner instanceof ClassEntity entity && entity.is(ClassEntity.Trait.INSTANTIATED))
            specializeExplicitly(FunctionTemplate.prototypeOf(earlier), declaration);
        else merge(earlier, declared, declaration, scope);
        rules.functions.define(earlier, declaration, scope);
    }

    /** [dcl.fct] The only member of this name, if a pattern took it for data since its type is a typedef. */
    private static @Nullable Entity untypedMember(Entity owner, String name) {
        if (!(owner instanceof ClassEntity pattern) || !pattern.isPattern()) return null;
        List<Declared> all = pattern.members().all(name);
        Entity only = all.size() == 1 ? all.getFirst().entity() : null;
        return only instanceof Variable || only instanceof UnresolvedName ? only : null;
    }

    private Entity member(Entity declared, Entity owner, Declaration.Simple declaration) {
        List<Declared> candidates = owner instanceof ClassEntity entity
                ? entity.members().all(declared.name())
                : ((Namespace) owner).members().all(declared.name());
        if (candidates.isEmpty() && owner instanceof Namespace namespace)
            candidates = namespace.friends().all(declared.name());
        List<Entity> similar = similar(declared, candidates, owner);
        if (similar.size() == 1 && rules.isTrusted(declaration.location())) return similar.getFirst();
        for (Entity earlier : similar) {
            if (FunctionTemplate.prototypeOf(earlier).is(Function.Trait.STATIC))
                FunctionTemplate.prototypeOf(declared).remove(Function.Trait.IMPLICIT_OBJECT);
            if (correspond(earlier, declared)) return earlier;
        }
        // Dependent types that are spelt differently inside and outside the class have different keys.
        List<Entity> close = new ArrayList<>(similar);
        close.removeIf(earlier -> !haveSameSignature(earlier, declared));
        if (close.isEmpty() && FunctionTemplate.prototypeOf(declared).type().isDependent()) close = similar;
        if (close.size() != 1)
            throw Problem.NO_MATCHING_DECLARATION.at(declaration.location(), FunctionTemplate.prototypeOf(declared));
        return close.getFirst();
    }

    private void specializeExplicitly(Function function, Declaration.Simple declaration) {
        if (!function.is(Function.Trait.EXPLICITLY_SPECIALIZED)) {
            if (function.is(Function.Trait.USED)
                    && function.is(Function.Trait.INSTANTIATED)
                    && !function.is(Function.Trait.VIRTUAL)
                    && rules.functions.definition(function) != null
                    && !rules.isTrusted(declaration.location()))
                throw Problem.SPECIALIZED_AFTER_USE.at(declaration.location(), function);
            for (Function.Trait trait : List.of(
                    Function.Trait.INSTANTIATED,
                    Function.Trait.CONSTEXPR,
                    Function.Trait.IMPLICITLY_CONSTEXPR,
                    Function.Trait.CONSTEVAL,
                    Function.Trait.DELETED)) function.remove(trait);
            function.setDefinition(null);
        } else if ((function.is(Function.Trait.CONSTEXPR) && !function.is(Function.Trait.IMPLICITLY_CONSTEXPR))
                != (declaration.has(Specifier.CONSTEXPR) || declaration.has(Specifier.CONSTEVAL))) {
            throw Problem.CONSTEXPR_MISMATCH.at(declaration.location(), function);
        }
        function.add(Function.Trait.EXPLICITLY_SPECIALIZED);
        FunctionDeclarations.addSpecifiers(function, declaration);
        ImpliedConstexpr.add(function, declaration, rules);
        if (declaration.has(Specifier.DEFAULTED)) function.add(Function.Trait.DEFAULTED_LATER);
    }

    /** [temp.deduct.decl] The specialisation, or member of an instantiated class, that has the declared type. */
    private Function specializationFor(Declaration.Simple declaration, Name name, Scope scope, Scope lexical) {
        Function declared = (Function) rules.functions.create(declaration, scope, scope.entity(), null);
        Site site = new Site(lexical, name.location());
        List<ArgumentSyntax> written =
                name instanceof Name.Simple simple && declaration.specifiers().type() != null
                        ? simple.arguments()
                        : null;
        Found found = name.qualifier() == null && scope.kind() != Scope.Kind.CLASS
                ? rules.lookup.nonMembers(declared.name(), site)
                : Found.of(scope.names().all(declared.name()));
        return rules.access.unchecked(() -> {
            List<WrittenArgument> arguments = written == null ? null : rules.packs.arguments(written, lexical);
            FunctionType type = rules.signatures.of(declaration, declared, declared, scope);
            List<Function> matches = new ArrayList<>();
            List<Declared> candidates = new ArrayList<>(found.declarations());
            if (scope.entity() instanceof Namespace namespace)
                candidates.addAll(namespace.friends().all(declared.name()));
            for (Declared candidate : candidates) {
                Function match = candidate.entity() instanceof FunctionTemplate template
                        ? rules.deduction.forType(template, arguments, type, site)
                        : arguments == null
                                        && candidate.entity() instanceof Function plain
                                        && plain.isMember()
                                        && plain.parent().is(ClassEntity.Trait.INSTANTIATED)
                                        && rules.constraints.isSatisfied(plain)
                                ? plain
                                : null;
                if (match == null
                        || !(match.type().result() == type.result() || match.is(Function.Trait.DEDUCED_RETURN)))
                    continue;
                boolean constexprMakesConst = !since(Standard.CXX14)
                        && match.type().hasSameParameters(type)
                        && (match.is(Function.Trait.CONSTEXPR) || declared.is(Function.Trait.CONSTEXPR));
                if ((match.type().hasSameSignature(type) || constexprMakesConst) && !matches.contains(match))
                    matches.add(match);
            }
            Function best = matches.isEmpty() ? null : rules.addresses.best(matches);
            if (best == null) throw Problem.NO_MATCHING_DECLARATION.at(name.location(), declared);
            return best;
        });
    }

    /** [temp.explicit] */
    void instantiate(Declaration.ExplicitInstantiation instantiation, Scope scope) {
        Location location = instantiation.location();
        if (instantiation.declaration() instanceof Declaration.TypeOnly only
                && only.specifiers().type() instanceof TypeSpecifier.Elaborated elaborated) {
            Type type = rules.access.unchecked(() -> rules.types.named(elaborated.name(), scope));
            if (!type.isClass()) throw Problem.NOT_A_TEMPLATE.at(location, type);
            if (instantiation.isExtern()) type.asClass().add(ClassEntity.Trait.EXTERN_TEMPLATE);
            else instantiateMembers(type.asClass(), location);
            return;
        }
        if (!(instantiation.declaration() instanceof Declaration.Simple declaration)
                || declaration.declarator().name() == null)
            throw Problem.NOT_ALLOWED_HERE.at(location, "this explicit instantiation");
        if (instantiation.isExtern() && rules.isTrusted(location)) {
            rules.instantiations.postponeExtern(
                    FunctionDeclarations.nameOf(declaration), () -> instantiate(declaration, true, location, scope));
        } else {
            instantiate(declaration, instantiation.isExtern(), location, scope);
        }
    }

    private void instantiate(Declaration.Simple declaration, boolean isExtern, Location location, Scope scope) {
        if (declaration.has(Specifier.CONSTEXPR) || declaration.has(Specifier.CONSTEVAL))
            throw Problem.MISPLACED_SPECIFIER.at(location, "an explicit instantiation");
        Name name = requireNonNull(declaration.declarator().name());
        Scope inner = rules.outOfLine.enter(name, List.of(), scope).scope();
        if (declaration.declarator().function() == null
                && !rules.access
                        .unchecked(() -> rules.variables.declaredType(declaration, inner))
                        .isFunction()) {
            Expression named = rules.access.unchecked(
                    () -> rules.expressions.value(new ExpressionSyntax.Id(name, name.location()), scope));
            if (named instanceof Expression.VariableUse use && !isExtern)
                rules.instantiations.use(use.variable(), location);
            return;
        }
        Function function = specializationFor(declaration, name, inner, scope);
        if (isExtern) function.add(Function.Trait.EXTERN_TEMPLATE);
        else rules.instantiations.use(function, location);
    }

    private void instantiateMembers(ClassEntity entity, Location location) {
        rules.classes.requireComplete(entity.type(), location);
        for (String name : List.copyOf(entity.members().names())) {
            for (Entity member : Declarations.declaredIn(entity.scope(), name)) {
                if (member instanceof Variable variable) rules.instantiations.use(variable, location);
                if (member instanceof ClassEntity nested && rules.classes.isComplete(nested.type(), location))
                    instantiateMembers(nested, location);
                if (member instanceof Function function
                        && !function.is(Function.Trait.DEFAULTED)
                        && rules.constraints.isSatisfied(function)) rules.instantiations.use(function, location);
            }
        }
    }
}
