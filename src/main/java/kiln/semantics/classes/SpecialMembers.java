package kiln.semantics.classes;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Function;
import kiln.model.entity.Lazy;
import kiln.model.scope.Declared;
import kiln.model.type.BuiltinType;
import kiln.model.type.FunctionType;
import kiln.model.type.ReferenceType;
import kiln.model.type.Type;
import kiln.options.Standard;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.expression.DefaultArguments;
import kiln.semantics.type.TypeProperties;
import kiln.syntax.Operator;
import kiln.syntax.Qualifiers;

/** [special] Which special member functions a class has. The implicit ones are declared when first looked for. */
public final class SpecialMembers extends RuleSet {
    public enum Kind {
        DEFAULT_CONSTRUCTOR,
        COPY_CONSTRUCTOR,
        MOVE_CONSTRUCTOR,
        COPY_ASSIGNMENT,
        MOVE_ASSIGNMENT,
        DESTRUCTOR,
        NONE;

        /** What stands in for a move that a class lacks. */
        public Kind copying() {
            return this == MOVE_CONSTRUCTOR ? COPY_CONSTRUCTOR : this == MOVE_ASSIGNMENT ? COPY_ASSIGNMENT : this;
        }

        public boolean copiesOrMoves() {
            return this == COPY_CONSTRUCTOR || this == COPY_ASSIGNMENT || moves();
        }

        public boolean moves() {
            return this == MOVE_CONSTRUCTOR || this == MOVE_ASSIGNMENT;
        }

        public String functionName() {
            return this == DESTRUCTOR
                    ? Function.DESTRUCTOR
                    : this == COPY_ASSIGNMENT || this == MOVE_ASSIGNMENT
                            ? Operator.ASSIGN.functionName()
                            : Function.CONSTRUCTOR;
        }
    }

    public SpecialMembers(Rules rules) {
        super(rules);
    }

    /** [dcl.fct.def.default] */
    public static boolean isUserProvided(Function function) {
        return !function.is(Function.Trait.DEFAULTED) && !function.is(Function.Trait.DELETED);
    }

    public static Kind kindOf(Function function) {
        if (function.isDestructor()) return Kind.DESTRUCTOR;
        boolean constructs = function.isConstructor();
        if (!function.isMember()
                || function.specializes() != null
                || (!constructs && !function.name().equals(Operator.ASSIGN.functionName()))) return Kind.NONE;
        List<Type> parameters = function.type().parameters();
        if (function.is(Function.Trait.EXPLICIT_OBJECT)) parameters = parameters.subList(1, parameters.size());
        if (constructs && (parameters.isEmpty() || DefaultArguments.exist(function, 0))) {
            if (parameters.isEmpty()
                    || parameters.getFirst().nonReference().unqualified()
                            != function.parent().type()) return Kind.DEFAULT_CONSTRUCTOR;
        }
        if (parameters.isEmpty()
                || parameters.getFirst().nonReference().unqualified()
                        != function.parent().type()) return Kind.NONE;
        boolean moves = parameters.getFirst() instanceof ReferenceType reference && reference.isRvalue();
        if (!constructs) return moves ? Kind.MOVE_ASSIGNMENT : Kind.COPY_ASSIGNMENT;
        if (!parameters.getFirst().isReference() || (parameters.size() > 1 && !DefaultArguments.exist(function, 1)))
            return Kind.NONE;
        return moves ? Kind.MOVE_CONSTRUCTOR : Kind.COPY_CONSTRUCTOR;
    }

    private static List<Function> own(ClassEntity entity, String name) {
        List<Function> functions = new ArrayList<>();
        for (Declared declared : entity.members().all(name)) {
            if (declared.entity() instanceof Function function && function.owner() == entity && !function.isInvalid())
                functions.add(function);
        }
        return functions;
    }

    /** The class's own non-template functions of that name whose constraints hold, less those that a more constrained one displaces. */
    public List<Function> eligible(ClassEntity entity, String name) {
        if (!name.equals(Function.DESTRUCTOR)) declareImplicit(entity);
        List<Function> satisfied = own(entity, name);
        satisfied.removeIf(function -> !rules.constraints.isSatisfied(function));
        List<Function> eligible = new ArrayList<>(satisfied);
        for (Function function : satisfied) {
            if (function.declarations().isEmpty()
                    || function.declarations().getFirst().syntax().constraint() == null) continue;
            eligible.removeIf(other -> other != function
                    && other.type().hasSameSignature(function.type())
                    && rules.subsumption.isMoreConstrained(function, other));
        }
        return eligible;
    }

    /** [class.default.ctor], [class.copy.ctor], [class.copy.assign] */
    public void declareImplicit(ClassEntity entity) {
        if (entity.is(ClassEntity.Trait.IMPLICIT_MEMBERS_DECLARED) || !entity.isComplete() || entity.isPattern())
            return;
        entity.add(ClassEntity.Trait.IMPLICIT_MEMBERS_DECLARED);
        Set<Kind> declared = EnumSet.noneOf(Kind.class);
        for (String name : List.of(Function.CONSTRUCTOR, Operator.ASSIGN.functionName(), Function.DESTRUCTOR)) {
            for (Function function : own(entity, name)) {
                if (!function.is(Function.Trait.IMPLICIT) && isValid(function::type)) declared.add(kindOf(function));
            }
        }
        boolean closure = entity.is(ClassEntity.Trait.CLOSURE);
        boolean assignable = !closure || (since(Standard.CXX20) && rules.captures.isCaptureless(entity));
        if (entity.members().all(Function.CONSTRUCTOR).isEmpty() && assignable)
            add(entity, Kind.DEFAULT_CONSTRUCTOR, List.of());
        boolean declaresMove = declared.contains(Kind.MOVE_CONSTRUCTOR) || declared.contains(Kind.MOVE_ASSIGNMENT);
        for (Kind kind : List.of(Kind.COPY_CONSTRUCTOR, Kind.COPY_ASSIGNMENT)) {
            if (declared.contains(kind)) continue;
            boolean takesConst = subobjectsCopyFromConst(entity, kind);
            Function copy = add(
                    entity,
                    kind,
                    List.of(entity.type()
                            .with(takesConst ? Qualifiers.CONST : Qualifiers.NONE)
                            .reference(false)));
            if (declaresMove || (kind == Kind.COPY_ASSIGNMENT && !assignable)) copy.add(Function.Trait.DELETED);
        }
        declared.removeAll(List.of(Kind.DEFAULT_CONSTRUCTOR, Kind.NONE));
        if (!declared.isEmpty() || !since(Standard.CXX11)) return;
        add(entity, Kind.MOVE_CONSTRUCTOR, List.of(entity.type().reference(true)));
        if (assignable) add(entity, Kind.MOVE_ASSIGNMENT, List.of(entity.type().reference(true)));
    }

    /** [class.copy.ctor], [class.copy.assign] Whether the implicit copy of that kind takes a const reference. */
    boolean subobjectsCopyFromConst(ClassEntity entity, Kind kind) {
        return TypeProperties.allSubobjects(entity, type -> copiesFromConst(type, kind));
    }

    private boolean copiesFromConst(Type type, Kind kind) {
        ClassEntity entity = TypeProperties.elementClass(type);
        if (entity == null) return true;
        declareImplicit(entity);
        boolean found = false;
        for (Function function : own(entity, kind.functionName())) {
            if (kindOf(function) != kind) continue;
            Type source = function.type().parameters().getFirst();
            if (!source.isReference() || source.nonReference().isConst()) return true;
            found = true;
        }
        return !found;
    }

    private Function add(ClassEntity entity, Kind kind, List<Type> parameters) {
        Type result = kind == Kind.COPY_ASSIGNMENT || kind == Kind.MOVE_ASSIGNMENT
                ? entity.type().reference(false)
                : BuiltinType.VOID;
        Function function = new Function(
                kind.functionName(), entity, Lazy.of(FunctionType.of(result, parameters)), entity.location());
        for (Function.Trait trait : List.of(
                Function.Trait.IMPLICIT,
                Function.Trait.DEFAULTED,
                Function.Trait.IMPLICIT_OBJECT,
                Function.Trait.CONSTEXPR)) function.add(trait);
        entity.members().add(function.name(), Declared.everywhere(function));
        rules.overriding.declare(function, null);
        return function;
    }

    /** The constructors of a complete class, with those that it inherits [class.inhctor.init]. */
    public List<Declared> constructors(ClassEntity entity) {
        ClassFacts facts = rules.classes.facts(entity);
        if (facts.constructors != null) return facts.constructors;
        declareImplicit(entity);
        List<Declared> all = new ArrayList<>(entity.members().all(Function.CONSTRUCTOR));
        for (ClassEntity base : facts.inheritsConstructorsFrom) all.addAll(constructors(base));
        facts.constructors = all;
        return all;
    }

    /** The constructor of {@code derived} that stands for one that it inherits. */
    public Function inherited(ClassEntity derived, Function original) {
        ClassFacts facts = rules.classes.facts(derived);
        Function known = facts.inheritedConstructors.get(original);
        if (known != null) return known;
        Function function = new Function(Function.CONSTRUCTOR, derived, Lazy.of(original.type()), derived.location());
        function.add(Function.Trait.IMPLICIT_OBJECT);
        if (original.is(Function.Trait.CONSTEXPR)) function.add(Function.Trait.CONSTEXPR);
        if (original.is(Function.Trait.CONSTEVAL)) function.add(Function.Trait.CONSTEVAL);
        for (ClassEntity base : facts.inheritsConstructorsFrom) {
            if (base.isOrDerivesFrom(original.parent()))
                function.setDelegate(base == original.parent() ? original : inherited(base, original));
        }
        facts.inheritedConstructors.put(original, function);
        return function;
    }

    /** [class.dtor] The selected destructor of a complete class. */
    public Function destructor(ClassEntity entity) {
        ClassFacts facts = rules.classes.facts(entity);
        if (facts.destructor != null) return facts.destructor;
        List<Function> eligible = eligible(entity, Function.DESTRUCTOR);
        facts.destructor = eligible.isEmpty() ? add(entity, Kind.DESTRUCTOR, List.of()) : eligible.getFirst();
        return facts.destructor;
    }

    /** [class.dtor] Checks and uses the destructor that an object of the type will need. */
    public void useDestructor(Type type, Site site) {
        ClassEntity entity = TypeProperties.elementClass(type);
        if (entity == null) return;
        rules.classes.requireComplete(entity.type(), site.location());
        Function destructor = destructor(entity);
        rules.access.check(entity, Declared.everywhere(destructor), null, site);
        rules.calls.use(destructor, site);
    }
}
