package kiln.lower.body;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import kiln.ir.Instruction;
import kiln.ir.Operation;
import kiln.lower.data.Shapes;
import kiln.machine.Pointer;
import kiln.machine.Problem;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.machine.Shape;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.options.Standard;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** [dcl.init] Lowers prvalues into the objects that they initialise, which have been begun and are uninitialised. */
public final class Initialisation extends Part {
    private record Aggregate(
            Place object, Type type, @Nullable MemberOrder order) {}

    /** The aggregates being initialised, of which default member initialisers may see the first {@code visible}. */
    private final List<Aggregate> aggregates = new ArrayList<>();

    private int visible;

    /** The order of the members of {@code *this}, while a constructor initialises them. */
    @Nullable
    MemberOrder constructorOrder;

    /** The class of {@code *this}, while a constructor initialises a base or delegates. */
    @Nullable
    ClassEntity awaitingBases;

    /** The latest of those initialisers. */
    @Nullable
    Expression baseInitialiser;

    Initialisation(Frame frame) {
        super(frame);
    }

    /** The value for a scalar, or the address for a reference. */
    int scalar(Type type, Expression initialiser) {
        return type.isReference() ? frame.places.reference(initialiser) : frame.values.of(initialiser);
    }

    /** Initialises an object or reference of the declared type, and makes it read-only if that is const. */
    public void object(Place target, Type type, Expression initialiser) {
        Location location = initialiser.location();
        if (initialiser instanceof Expression.Uninitialized) {
            frame.stamps.finish(target, type, location);
            return;
        }
        if (frame.casts.copiedByte(initialiser) instanceof Expression copied
                && !type.isReference()
                && !ByteAccesses.handles(target)) {
            frame.accesses.copy(target, frame.places.of(copied), type, false, location);
            if (type.isConst()) frame.accesses.lifetime(Operation.Event.PROTECT, target, type, location);
            return;
        }
        if (!Shapes.isAggregate(type)) {
            int value = scalar(type, initialiser);
            if (code.isReachable()) frame.accesses.initialise(target, type, value, location);
            return;
        }
        if (target.has(Place.Trait.PACKED)) {
            frame.accesses.copy(
                    target,
                    frame.locals.temporary(initialiser.type(), initialiser),
                    initialiser.type(),
                    false,
                    location);
            return;
        }
        aggregate(target, initialiser);
        if (type.isConst()) frame.accesses.lifetime(Operation.Event.PROTECT, target, type, location);
    }

    /** Lowers a prvalue of class, array, complex or vector type. */
    public void aggregate(Place target, Expression expression) {
        Type type = expression.type();
        Location location = expression.location();
        if (isProgram() && unit.definitions.immediateValue(expression) instanceof Constant value) {
            literal(target, new Expression.Literal(value, type, location));
            return;
        }
        frame.stamps.prepare(target, expression);
        switch (expression) {
            case Expression.Construct construct -> {
                if (construct.zeroFirst()) frame.accesses.lifetime(Operation.Event.ZERO, target, type, location);
                frame.calls.construct(target, construct);
            }
            case Expression.Call _, Expression.IndirectCall _ -> frame.calls.call(expression, target);
            case Expression.Load load ->
                frame.accesses.copy(
                        target, frame.places.of(load.operand()), load.operand().type(), false, location);
            case Expression.InitializeAggregate list -> parts(target, list);
            case Expression.Zero _ -> frame.accesses.lifetime(Operation.Event.ZERO, target, type, location);
            case Expression.Uninitialized _ -> {}
            case Expression.Literal literal -> literal(target, literal);
            case Expression.InitializeUnion union -> {
                aggregates.add(new Aggregate(target, type, null));
                // Compilers zero the rest of a union, and programs rely on that.
                if (isProgram()) frame.accesses.lifetime(Operation.Event.ZERO, target, type, location);
                frame.accesses.activate(target, union.member(), true, location);
                object(
                        frame.accesses.field(target, union.member()),
                        union.member().type(),
                        union.value());
                aggregates.removeLast();
            }
            case Expression.InitializeArray _, Expression.InitializeEach _ -> {
                int length = ((Shape.Array) shapes.of(type)).length();
                elements(target, Shapes.element(type), code.integer(length), length, expression);
            }
            case Expression.Convert convert -> convert(target, convert);
            case Expression.Conditional conditional ->
                frame.values.choose(conditional, null, branch -> into(target, branch));
            case Expression.Comma _, Expression.Let _, Expression.DefaultMember _, Expression.Statements _ ->
                frame.values.within(expression, inner -> into(target, inner));
            case Expression.Binary _, Expression.Unary _ -> frame.componentwise.initialise(target, expression);
            case Expression.Update update -> {
                frame.accesses.copy(target, frame.places.of(update.target()), type, false, location);
                frame.places.update(update);
            }
            case Expression.BuiltinCall call -> frame.builtins.aggregate(target, call);
            case Expression.RunTimeOnly only -> forbid(only.what(), location);
            default ->
                throw new IllegalStateException(
                        "not an aggregate prvalue: " + expression.getClass().getSimpleName());
        }
    }

    private int into(Place target, Expression expression) {
        aggregate(target, expression);
        return Instruction.NONE;
    }

    private void convert(Place target, Expression.Convert convert) {
        switch (convert.kind()) {
            case NO_OPERATION -> aggregate(target, convert.operand());
            case ARITHMETIC -> frame.componentwise.initialise(target, convert);
            case BIT_CAST -> frame.conversions.bitCastInto(target, convert);
            default -> {
                if (isProgram()) frame.casts.copyBytes(target, convert);
                else forbid("a reinterpret_cast", convert.location());
            }
        }
    }

    private void literal(Place target, Expression.Literal literal) {
        Type type = literal.type();
        if (shapes.of(type).runs().length == 0) return;
        Pointer constant = frame.locals.initialisedBy(literal) instanceof Variable variable
                ? unit.statics.image(literal.value(), type, variable.name(), variable.location())
                : unit.statics.image(literal.value(), type, "a constant", literal.location());
        Place image = Place.trusted(code.address(constant));
        frame.accesses.copy(target, image, type, false, literal.location());
    }

    private void parts(Place target, Expression.InitializeAggregate list) {
        Type type = list.type();
        List<Expression> parts = list.parts();
        if (!type.isClass()) {
            leadingElements(target, Shapes.element(type), parts);
            return;
        }
        ClassEntity entity = type.asClass();
        MemberOrder order = new MemberOrder(frame, target);
        for (Field field : entity.fields()) {
            if (!field.isPadding()) order.expect(field, parts.get(entity.bases().size() + field.index()));
        }
        aggregates.add(new Aggregate(target, type, order));
        List<Scopes.Entry> built = new ArrayList<>(0);
        int index = 0;
        for (ClassEntity.Base base : entity.bases()) {
            Place part = frame.accesses.base(target, entity, base.entity());
            order.beforeBase(parts.get(index));
            aggregate(part, parts.get(index++));
            noteBuilt(part, base.entity().type(), built);
        }
        for (Field field : entity.fields()) {
            Expression part = parts.get(index++);
            if (field.isPadding()) continue;
            order.start(field, part.location());
            object(frame.accesses.field(target, field), field.type(), part);
            noteBuilt(frame.accesses.field(target, field), field.type(), built);
        }
        for (Scopes.Entry entry : built) scopes.dismiss(entry);
        aggregates.removeLast();
    }

    /** [except.ctor] A part is destroyed if a later part's initialiser throws. */
    private void noteBuilt(Place part, Type type, List<Scopes.Entry> built) {
        Scopes.Cleanup cleanup = frame.destruction.abandoning(part, type);
        if (cleanup != null) built.add(requireNonNull(scopes.onThrow(cleanup)));
    }

    private void leadingElements(Place array, Type element, List<Expression> values) {
        int size = shapes.of(element).size();
        List<Scopes.Entry> built = new ArrayList<>(0);
        for (int i = 0; i < values.size(); i++) {
            object(array.step(i * size, size), element.unqualified(), values.get(i));
            noteBuilt(array.step(i * size, size), element.unqualified(), built);
        }
        for (Scopes.Entry entry : built) scopes.dismiss(entry);
    }

    /**
     * Initialises an array of {@code count} elements; {@code length} is that number if it is known, and otherwise -1.
     */
    void elements(Place array, Type element, int count, int length, Expression initialiser) {
        Location location = initialiser.location();
        int first = frame.accesses.address(
                length < 0 ? array : array.step(0, length * shapes.of(element).size()), location);
        if (initialiser instanceof Expression.InitializeEach each) {
            fill(first, element, code.integer(0), count, each.element(), each.index());
        } else if (initialiser instanceof Expression.InitializeArray list) {
            int given = list.elements().size();
            if (length < 0) requireRoom(count, given, location);
            leadingElements(array, element, list.elements());
            if (list.filler() != null && given != length)
                fill(first, element, code.integer(given), count, list.filler(), null);
        } else if (!(initialiser instanceof Expression.Uninitialized)) {
            fill(first, element, code.integer(0), count, new Expression.Zero(element, location), null);
            if (initialiser instanceof Expression.Zero) return;
            // What remains is a string literal, which may be shorter than the array.
            requireRoom(count, ((Shape.Array) shapes.of(initialiser.type())).length(), location);
            aggregate(array, initialiser);
        }
    }

    private void requireRoom(int count, int needed, Location location) {
        if (needed == 0) return;
        int tooFew = code.compare(Relation.LESS, Scalar.I64, count, code.integer(needed));
        code.when(tooFew, () -> code.fail(Problem.TOO_MANY_INITIALISERS.with(needed), location));
    }

    /** [class.temporary] The temporaries for each element end before the next is initialised. */
    private void fill(int first, Type element, int start, int end, Expression value, @Nullable Variable position) {
        if (value instanceof Expression.Uninitialized) return;
        Location location = value.location();
        scopes.fork();
        code.repeat(start, end, location, index -> {
            scopes.enter();
            scopes.onThrow(exit -> frame.destruction.elements(first, element.unqualified(), index, exit));
            if (position != null) frame.locals.bind(position, index);
            Place built = frame.accesses.element(first, index, element, location);
            object(built, element.unqualified(), value);
            scopes.leave(location, frame.destruction.abandoning(built, element.unqualified()));
        });
        scopes.join();
    }

    <T> T defaultMember(Expression.DefaultMember member, Values.Lowerer<T> inner) {
        int outer = visible;
        visible = aggregates.size();
        T result = inner.lower(member.value());
        visible = outer;
        return result;
    }

    /**
     * {@code *this}: in a default member initialiser, that may be an aggregate under construction. {@code named} is the
     * member that it is wanted for, if there is just one, and {@code assigns} says whether it is to be assigned to.
     */
    Place thisObject(Expression.This self, @Nullable Field named, boolean assigns) {
        Type type = self.type().pointee().unqualified();
        for (int i = visible - 1; i >= 0; i--) {
            Aggregate aggregate = aggregates.get(i);
            if (aggregate.type().unqualified() != type) continue;
            frame.stamps.finish(aggregate.object(), type, self.location());
            if (aggregate.order() instanceof MemberOrder order) order.expose(named, assigns, self.location());
            return aggregate.object();
        }
        if (constructorOrder != null)
            frame.stamps.finish(
                    Place.trusted(frame.self),
                    requireNonNull(frame.function).parent().type(),
                    self.location());
        if (constructorOrder != null) constructorOrder.expose(named, assigns, self.location());
        if (frame.self != Instruction.NONE) return Place.of(frame.self, Place.Trust.BOUND);
        if (unit.options.atLeast(Standard.CXX23) || type.asClass().is(ClassEntity.Trait.CLOSURE)) {
            return Place.of(code.address(unit.statics.unknownObject("*this", type)), Place.Trust.BOUND);
        }
        forbid("'this' outside a call of its function", self.location());
        return Place.trusted(placeholder(self));
    }
}
