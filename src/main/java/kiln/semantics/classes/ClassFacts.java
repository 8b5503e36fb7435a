package kiln.semantics.classes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.scope.Declared;
import kiln.model.scope.Written;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.syntax.TypeSpecifier;
import org.jspecify.annotations.Nullable;

/** What the rules remember about a class, beyond what the back end needs. */
public final class ClassFacts {
    /** The arguments for the head of the pattern that the class was instantiated from. */
    public @Nullable List<TemplateArgument> bindings;

    public final List<ClassEntity> inheritsConstructorsFrom = new ArrayList<>(0);

    /** The same for the pattern of a template. */
    public final List<Type> inheritsDependentConstructorsFrom = new ArrayList<>(0);
    /** Friends that a qualified name or template-id denotes, which argument-dependent lookup does not find. */
    public final List<Entity> otherFriends = new ArrayList<>(0);
    /** [temp.friend] The names of befriended members of dependent classes. */
    public final List<String> befriendedMemberNames = new ArrayList<>(0);

    public @Nullable List<Declared> conversionFunctions;

    /** The syntax of the first declaration, under which a definition outside the enclosing class is filed. */
    @Nullable
    Object declaredBy;
    /** The definition of a member class, which is instantiated only when it is needed. */
    @Nullable
    Written<TypeSpecifier.ClassDefinition> pending;

    boolean choosingPattern;

    @Nullable
    List<Declared> constructors;

    @Nullable
    Function destructor;

    @Nullable
    Boolean isAbstract;

    final Map<Function, Function> inheritedConstructors = new HashMap<>(0);
}
