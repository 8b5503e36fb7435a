package kiln.model;

import java.io.IOException;
import java.util.List;
import kiln.diagnostic.Unsupported;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.model.tree.FunctionBody;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/** What evaluation asks of the front end. Any call may instantiate templates, and so start other evaluations. */
public interface Definitions {
    /** What a metafunction was asked to do, where that is no constant expression rather than a cause to throw. */
    final class Forbidden extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public Forbidden(String what) {
            super(what, null, false, false);
        }
    }

    /** How the name of a builtin that {@link #metafunction} answers begins. */
    String METAFUNCTION = "meta_";

    /** The function's body; null if it has none yet, or had errors, in which case the function is invalid. */
    @Nullable
    FunctionBody body(Function function);

    /** The variable's initialiser; null if it has none yet, or had errors, in which case the variable is invalid. */
    @Nullable
    Expression initializer(Variable variable);

    /** The destructor of a complete class; null if it is trivial. */
    @Nullable
    Function destructor(ClassEntity entity);

    /** [basic.link] The one declaration that stands for a function in all the units of a program. */
    default Function resolve(Function function) {
        return function;
    }

    /** The declaration, in whatever unit, to ask for the function's {@link #body}. */
    default Function definition(Function function) {
        return function;
    }

    /** The declaration, in whatever unit, that defines the variable. */
    default Variable resolve(Variable variable) {
        return variable;
    }

    /** The one class that stands for a class in all units. Bases and fields correspond by position. */
    default ClassEntity resolve(ClassEntity entity) {
        return entity;
    }

    /** The one type that stands for a type in all units, whether or not the classes in it are complete there. */
    default Type canonical(Type type) {
        return type;
    }

    /** The innermost entity whose definition the front end is working on, which tells instantiations of one text apart. */
    default @Nullable Entity currentInstantiation() {
        return null;
    }

    /** Reads a file for {@code std::embed}. The exception's message says why that was not possible. */
    default EmbeddedFile embed(EmbeddedFile.Request request) throws IOException {
        throw new IOException("the program is already running");
    }

    /** What {@link #embed} has read so far, in order. */
    default List<EmbeddedFile> embeddedFiles() {
        return List.of();
    }

    /** The function whose {@code __PRETTY_FUNCTION__} a constant has last read, if any has. */
    default @Nullable Function lastNameRead() {
        return null;
    }

    /** [except.spec] */
    boolean isNoexcept(Function function);

    /** The function of that name in namespace {@code std}, if exactly one has been declared. */
    @Nullable
    Function libraryFunction(String name);

    /** [meta.reflection] The result of a builtin beneath {@code <meta>}; null if an error has been reported. */
    default @Nullable Constant metafunction(String name, List<Constant> arguments, Type result) {
        throw new Unsupported(Location.NONE, "reflection while a program runs");
    }

    /** The value of an immediate invocation that may use reflection, and so cannot be run again; null for any other expression. */
    default @Nullable Constant immediateValue(Expression invocation) {
        return null;
    }
}
