package kiln.semantics;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.Definitions;
import kiln.model.EmbeddedFile;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.model.tree.FunctionBody;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.semantics.lookup.Found;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [temp.point] Supplies definitions on demand, and instantiates those that are odr-used when the translation unit ends. */
public final class Instantiations extends RuleSet implements Definitions {
    private record Request(Entity entity, Location location, int depth) {}

    /** A longer chain of requests is followed to its end first, or runaway recursion that branches would never reach the limit. */
    private static final int DEEP = 8;

    private final Deque<Request> pending = new ArrayDeque<>();
    private final Map<Entity, Location> firstUse = new HashMap<>();
    private final Map<String, List<Runnable>> externs = new HashMap<>();
    private final List<Entity> symbols = new ArrayList<>();
    private final EmbeddedFiles embedded;

    Instantiations(Rules rules) {
        super(rules);
        embedded = new EmbeddedFiles(rules);
    }

    @Override
    public @Nullable FunctionBody body(Function function) {
        return rules.bodies.of(function, pointOf(function));
    }

    @Override
    public @Nullable Expression initializer(Variable variable) {
        return rules.variableDefinitions.initializer(variable, pointOf(variable));
    }

    @Override
    public EmbeddedFile embed(EmbeddedFile.Request request) throws IOException {
        return embedded.read(request);
    }

    @Override
    public @Nullable Function lastNameRead() {
        return rules.places.lastNameRead();
    }

    @Override
    public List<EmbeddedFile> embeddedFiles() {
        return embedded.all();
    }

    @Override
    public @Nullable Entity currentInstantiation() {
        return rules.errors.innermostDefinition();
    }

    @Override
    public @Nullable Function destructor(ClassEntity entity) {
        if (entity.isUnion() && entity.anonymousHolder() != null) return null;
        Function destructor = rules.specialMembers.destructor(entity);
        return rules.defaulted.isTrivial(destructor) ? null : destructor;
    }

    @Override
    public boolean isNoexcept(Function function) {
        return rules.exceptions.isNoexcept(function);
    }

    @Override
    public @Nullable Function libraryFunction(String name) {
        Found found = rules.library.find(name);
        return !found.isEmpty() && found.first() instanceof Function function ? function : null;
    }

    @Override
    public @Nullable Constant metafunction(String name, List<Constant> arguments, Type result) {
        return rules.metafunctions().call(name, arguments, result);
    }

    @Override
    public @Nullable Constant immediateValue(Expression invocation) {
        return rules.immediates.valueOf(invocation);
    }

    private Location pointOf(Entity entity) {
        return firstUse.getOrDefault(entity, Location.NONE);
    }

    public void use(Function function, Location location) {
        if (function.is(Function.Trait.USED)) return;
        function.add(Function.Trait.USED);
        firstUse.put(function, location);
        boolean synthesized = function.is(Function.Trait.DEFAULTED) || function.delegate() != null;
        if ((function.is(Function.Trait.INSTANTIATED) || synthesized) && !isDefinedElsewhere(function))
            postpone(function, location);
    }

    private static boolean isDefinedElsewhere(Function function) {
        if (function.is(Function.Trait.EXTERN_TEMPLATE)) return true;
        return function.specializes() == null
                && function.isMember()
                && function.parent().is(ClassEntity.Trait.EXTERN_TEMPLATE);
    }

    public void use(Variable variable, Location location) {
        if (variable.is(Variable.Trait.USED) || !variable.is(Variable.Trait.INSTANTIATED)) return;
        variable.add(Variable.Trait.USED);
        firstUse.put(variable, location);
        postpone(variable, location);
    }

    private void postpone(Entity entity, Location location) {
        var request = new Request(entity, location, rules.errors.postponedDepth);
        if (request.depth() < DEEP) pending.addLast(request);
        else pending.addFirst(request);
    }

    /** Keeps a system header's {@code extern template} until a function of that name is about to be instantiated. */
    public void postponeExtern(String name, Runnable declaration) {
        externs.computeIfAbsent(name, _ -> new ArrayList<>()).add(declaration);
    }

    /** Tells the linker of a declaration of a function or a static variable. */
    public void publish(Entity entity) {
        if (!(entity instanceof Variable variable && variable.is(Variable.Trait.DEFINED))) symbols.add(entity);
    }

    List<Entity> symbols() {
        return symbols;
    }

    void finish() {
        for (Request request = pending.poll(); request != null; request = pending.poll()) {
            rules.errors.postponedDepth = request.depth() + 1;
            symbols.add(request.entity());
            if (request.entity() instanceof Function function) {
                List<Runnable> declarations = externs.remove(function.name());
                if (declarations != null) declarations.forEach(this::isValid);
                if (!isDefinedElsewhere(function)) rules.bodies.of(function, request.location());
            } else {
                rules.variableDefinitions.initializer((Variable) request.entity(), request.location());
            }
        }
        rules.errors.postponedDepth = 0;
    }
}
