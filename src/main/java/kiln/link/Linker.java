package kiln.link;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import kiln.diagnostic.Diagnostics;
import kiln.diagnostic.Unsupported;
import kiln.model.Evaluation;
import kiln.model.LinkedProgram;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Lazy;
import kiln.model.entity.Namespace;
import kiln.model.entity.Variable;
import kiln.model.problem.IllFormed;
import kiln.model.scope.Declared;
import kiln.model.scope.Written;
import kiln.model.tree.Expression;
import kiln.model.tree.FunctionBody;
import kiln.model.type.FunctionType;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.source.Tokens;
import kiln.syntax.Attribute;
import kiln.syntax.Declaration;
import org.jspecify.annotations.Nullable;

/** [basic.link] A program's translation units. Each question goes to the unit that defines the entity. */
public final class Linker implements LinkedProgram {
    private final Tokens tokens;
    private final Archive library;
    private final LinkageNames names;
    private final TypeMatcher types;
    private final Symbols symbols;
    private final Map<Namespace, ObjectFile> files = new HashMap<>();
    private final TreeMap<Integer, ObjectFile> filesByStart = new TreeMap<>();
    private final Map<String, Entity> representatives = new HashMap<>();

    /** The functions and variables of the user's units, in order. */
    private final Set<Entity> declared = new LinkedHashSet<>();

    private final Set<String> usedNames = new HashSet<>();
    private final @Nullable Function main;

    public Linker(List<ObjectFile> units, Archive library, Tokens tokens) {
        this.tokens = tokens;
        this.library = library;
        names = new LinkageNames(tokens);
        types = new TypeMatcher(names, tokens);
        symbols = new Symbols(names);
        for (ObjectFile file : units) declared.addAll(add(file));
        for (Entity entity : declared) {
            if (entity instanceof Function function && function.is(Function.Trait.USED)) usedNames.add(function.name());
        }
        main = findMain();
    }

    /** Gives the unit's symbols, with each variable at the place of its definition. */
    private List<Entity> add(ObjectFile file) {
        files.put(file.unit().global(), file);
        filesByStart.put(file.start(), file);
        names.add(file);
        List<Entity> own =
                new ArrayList<>(new LinkedHashSet<>(file.unit().symbols().reversed()).reversed());
        for (Entity entity : own) {
            if (Symbols.isDefinition(entity)) symbols.add(entity);
        }
        return own;
    }

    /** Reports each definition that repeats another unit's, and each declaration that does not match its definition. */
    public void check(Diagnostics diagnostics) {
        if (files.size() == 1) return;
        for (Entity entity : declared) {
            if (tokens.isInSystemHeader(entity.location()) || entity.isInvalid()) continue;
            try {
                checkAgainstDefinition(entity);
            } catch (IllFormed error) {
                diagnostics.error(requireNonNull(error.report()));
            }
        }
    }

    private void checkAgainstDefinition(Entity entity) {
        if (entity.owner() instanceof ClassEntity owner) types.resolve(owner);
        Entity definition = symbols.find(entity);
        if (definition == null || fileOf(definition) == fileOf(entity)) return;
        if (entity instanceof Function function && Symbols.isDefinition(function)) compareWithEarlier(function);
        if (Symbols.isDefinition(entity) && symbols.isStrong(entity)) {
            throw LinkProblem.DEFINED_TWICE.between(placeOfDefinition(entity), placeOfDefinition(definition), entity);
        }
        boolean isUnused = entity instanceof Function function && !function.is(Function.Trait.USED);
        if (isUnused || Symbols.isDefinition(entity) || types.areCompatible(typeOf(entity), typeOf(definition))) return;
        LinkProblem problem =
                entity instanceof Function ? LinkProblem.FUNCTION_MISMATCH : LinkProblem.VARIABLE_MISMATCH;
        throw problem.between(
                entity.location(), placeOfDefinition(definition), entity, typeOf(entity), typeOf(definition));
    }

    /** [basic.def.odr] An inline function or an instantiation, once two units use it. */
    private void compareWithEarlier(Function function) {
        if (!isMerged(function)) return;
        for (Entity definition : symbols.definitionsOf(function)) {
            if (definition instanceof Function first && isMerged(first)) {
                if (first != function
                        && body(function) instanceof FunctionBody own
                        && body(first) instanceof FunctionBody other)
                    new DefinitionMatcher(tokens).requireSame(function, own, first, other);
                return;
            }
        }
    }

    private boolean isMerged(Function function) {
        return function.is(Function.Trait.USED)
                && !symbols.isStrong(function)
                && !function.is(Function.Trait.WEAK)
                && !function.is(Function.Trait.DEFAULTED)
                && !fileOf(function).isC()
                && !tokens.isInSystemHeader(function.location());
    }

    private static Location placeOfDefinition(Entity entity) {
        return entity instanceof Function function && function.definition() != null
                ? function.definition().syntax().location()
                : entity.location();
    }

    private static Type typeOf(Entity entity) {
        return entity instanceof Function function ? function.type() : ((Variable) entity).type();
    }

    private ObjectFile fileOf(Entity entity) {
        return requireNonNull(files.get(LinkageNames.globalOf(entity)));
    }

    /** Whether some unit defines {@code main}. */
    public boolean hasMain() {
        return main != null;
    }

    @Override
    public Function mainFunction() {
        return requireNonNull(main);
    }

    private @Nullable Function findMain() {
        for (Entity entity : declared) {
            if (entity instanceof Function function
                    && function.name().equals("main")
                    && function.definition() != null
                    && names.hasCName(function)) return function;
        }
        return null;
    }

    @Override
    public List<Variable> staticVariables() {
        List<Variable> instantiated = new ArrayList<>();
        List<Variable> ordered = new ArrayList<>();
        for (Entity entity : declared) {
            if (entity instanceof Variable variable
                    && variable.is(Variable.Trait.DEFINED)
                    && !variable.is(Variable.Trait.CONSTEXPR)
                    && !isLibraryConstant(variable)
                    && resolve(variable) == variable) {
                (variable.is(Variable.Trait.INSTANTIATED) ? instantiated : ordered).add(variable);
            }
        }
        // [basic.start.dynamic] Instantiations are unordered, and are the least surprising when they come first.
        instantiated.addAll(ordered);
        return instantiated;
    }

    private boolean isLibraryConstant(Variable variable) {
        return tokens.isInSystemHeader(variable.location()) && variable.type().isConst();
    }

    /** Within one priority, each unit's functions come before its variables. */
    @Override
    public List<Entity> startUp() {
        List<Entity> turns = new ArrayList<>(withAttribute("constructor"));
        turns.addAll(staticVariables());
        turns.sort(Comparator.comparingInt(
                entity -> entity instanceof Variable variable && variable.is(Variable.Trait.INSTANTIATED)
                        ? -1
                        : fileOf(entity).start()));
        turns.sort(Comparator.comparingLong(entity -> priority(
                entity instanceof Variable variable
                        ? variable.priority()
                        : attribute((Function) entity, "constructor"))));
        return turns;
    }

    @Override
    public List<Function> destructors() {
        List<Function> functions = withAttribute("destructor");
        functions.sort(Comparator.comparingLong(function -> priority(attribute(function, "destructor"))));
        return functions.reversed();
    }

    private List<Function> withAttribute(String name) {
        List<Function> functions = new ArrayList<>();
        for (Entity entity : declared) {
            if (entity instanceof Function function
                    && function.definition() != null
                    && attribute(function, name) != null) functions.add(function);
        }
        return functions;
    }

    /** The lowest goes first, and whatever has none goes last. */
    private long priority(@Nullable Attribute attribute) {
        if (attribute == null || attribute.arguments().isEmpty()) return Long.MAX_VALUE;
        int operand = attribute.location().index() + 2;
        if (tokens.kind(operand + 1) == TokenKind.RIGHT_PAREN
                && tokens.text(operand).matches("[1-9][0-9]{0,8}")) return Long.parseLong(tokens.text(operand));
        throw new Unsupported(attribute.location(), "a priority that is not a decimal number");
    }

    @Override
    public Function resolve(Function declaration) {
        Function function = aliased(declaration);
        Entity first = representatives.putIfAbsent(names.of(function), function);
        return first instanceof Function earlier ? earlier : function;
    }

    @Override
    public Function linkedDefinition(Function function) {
        return symbols.find(function) instanceof Function defined ? defined : function;
    }

    @Override
    public Function definition(Function function) {
        Function linked = linkedDefinition(function);
        if (symbols.isStrong(linked)) return linked;
        if (body(function) != null || function.isInvalid()) return function;
        do {
            for (Entity candidate : symbols.definitionsOf(function)) {
                if (candidate instanceof Function other && body(other) != null) return other;
            }
        } while (extractFor(function));
        return function;
    }

    /** The function that GNU's {@code alias} attribute makes this one another name for, or else itself. */
    private Function aliased(Function function) {
        Attribute alias = attribute(function, "alias");
        if (alias == null) return function;
        String target = tokens.text(alias.location().index() + 2).replace("\"", "");
        for (Declared candidate : LinkageNames.globalOf(function).members().all(target)) {
            if (candidate.entity() instanceof Function other && other.definition() != null) return other;
        }
        throw new Unsupported(alias.location(), "an alias for anything but a function that its unit defines");
    }

    private static @Nullable Attribute attribute(Function function, String name) {
        for (Written<Declaration.Simple> declaration : function.declarations()) {
            if (Attribute.find(declaration.syntax().attributes(), name) instanceof Attribute attribute)
                return attribute;
        }
        return null;
    }

    @Override
    public Variable resolve(Variable variable) {
        if (variable.isAutomatic()) return variable;
        String name = names.of(variable);
        if (representatives.get(name) instanceof Variable known) return known;
        Entity definition = symbols.find(variable);
        while (definition == null && initializer(variable) == null && extractFor(variable))
            definition = symbols.find(variable);
        Variable chosen = definition instanceof Variable defined ? defined : variable;
        representatives.put(name, chosen);
        return chosen;
    }

    /** Links one more member of the library that may define an entity, or else a class or namespace that it belongs to. */
    private boolean extractFor(Entity entity) {
        if (entity.location().isKnown() && !tokens.isInSystemHeader(entity.location()) && !names.hasCName(entity))
            return false;
        for (Entity named = entity.owner() instanceof ClassEntity owner ? owner : entity;
                named != null;
                named = named.owner()) {
            if (library.extract(names.hasCName(named) ? named.name() : "::" + named.name())
                    instanceof ObjectFile member) {
                add(member);
                return true;
            }
        }
        return false;
    }

    @Override
    public ClassEntity resolve(ClassEntity entity) {
        return types.resolve(entity);
    }

    @Override
    public Type canonical(Type type) {
        return types.canonical(type);
    }

    @Override
    public @Nullable FunctionBody body(Function function) {
        return fileOf(function).definitions().body(function);
    }

    @Override
    public @Nullable Expression initializer(Variable variable) {
        return fileOf(variable).definitions().initializer(variable);
    }

    @Override
    public @Nullable Constant immediateValue(Expression invocation) {
        for (ObjectFile file : files.values()) {
            if (file.definitions().immediateValue(invocation) instanceof Constant value) return value;
        }
        return null;
    }

    @Override
    public @Nullable Function destructor(ClassEntity entity) {
        return fileOf(entity).definitions().destructor(entity);
    }

    @Override
    public boolean isNoexcept(Function function) {
        return fileOf(function).definitions().isNoexcept(function);
    }

    @Override
    public @Nullable Function libraryFunction(String name) {
        for (ObjectFile file : filesByStart.values()) {
            if (!file.isC() && file.definitions().libraryFunction(name) instanceof Function function) return function;
        }
        return null;
    }

    @Override
    public boolean usesCFunction(String name) {
        return usedNames.contains(name);
    }

    @Override
    public Function cFunction(String name, FunctionType type) {
        var function = new Function(name, LinkageNames.globalOf(mainFunction()), Lazy.of(type), Location.NONE);
        function.add(Function.Trait.C_LINKAGE);
        return function;
    }

    @Override
    public boolean isC(Location location) {
        return fileAt(location).isC();
    }

    private ObjectFile fileAt(Location location) {
        return filesByStart.floorEntry(Math.max(location.index(), 0)).getValue();
    }

    @Override
    public Evaluation evaluate(Expression expression) {
        return fileAt(expression.location()).evaluator().evaluate(expression);
    }

    @Override
    public Evaluation initialize(Variable variable) {
        return fileOf(variable).evaluator().initialize(variable);
    }
}
