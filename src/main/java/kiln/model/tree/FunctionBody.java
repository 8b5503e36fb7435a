package kiln.model.tree;

import java.util.List;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.entity.Variable;
import kiln.model.type.Type;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/**
 * [dcl.fct.def] A function's definition. A constructor's initialisers are complete and in order of execution. A destructor's body
 * does not destroy the members and bases; whoever runs it does. {@code end} is the closing brace.
 *
 * @param mayThrow the types that a specification such as {@code throw(int)} lists, if there is one
 */
public record FunctionBody(
        List<Variable> parameters,
        List<Initializer> initializers,
        Statement statement,
        Location end,
        @Nullable List<Type> mayThrow,
        List<CapturedConstant> capturedConstants) {
    public FunctionBody(List<Variable> parameters, List<Initializer> initializers, Statement statement, Location end) {
        this(parameters, initializers, statement, end, null, List.of());
    }

    /** [expr.prim.lambda.capture] An odr-use of a constant in a lambda's body, which means a member of the closure. */
    public record CapturedConstant(Expression use, Expression member) {}

    /** [class.base.init] */
    public sealed interface Initializer {
        Expression value();
    }

    public record OfBase(ClassEntity.Base base, Expression value) implements Initializer {}

    /** The path leads through anonymous unions and structs, whose lifetimes begin as needed. Naming a union member makes it active. */
    public record OfMember(List<Field> path, Expression value) implements Initializer {}

    public record Delegating(Expression value) implements Initializer {}
}
