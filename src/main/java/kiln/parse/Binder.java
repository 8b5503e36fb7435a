package kiln.parse;

import java.util.List;
import kiln.model.Transcript;
import kiln.model.problem.IllFormed;
import kiln.model.scope.Scope;
import kiln.source.Location;
import kiln.syntax.Attribute;
import kiln.syntax.Declaration;
import kiln.syntax.Name;
import kiln.syntax.ParameterSyntax;
import kiln.syntax.Spanned;
import kiln.syntax.TemplateParameterSyntax;
import kiln.syntax.TypeSpecifier;
import org.jspecify.annotations.Nullable;

/** What the parser asks of semantics, and tells it. No method throws {@link IllFormed} unless it opens a scope. */
public interface Binder {
    Meaning classify(Name name, Scope scope);

    /** [temp.res.general] Reports a name in a template that no instantiation could give a meaning. */
    void requireDeclared(Name.Simple name, Scope scope);

    /** [temp.dep.candidate] Tells of the tokens of a call or operator in a template, which decide when its name is bound. */
    void noteCall(Location call, int start, int end, Scope scope);

    /** Whether any class has declared a member template of this name. */
    boolean isMemberTemplateName(String name);

    boolean isMemberVariableTemplateName(String name);

    /** [temp.names] Whether what follows the name after this object can be its template arguments. */
    boolean mayHaveMemberTemplate(Spanned object, boolean arrow, Name.Simple name, Scope scope);

    /** [class.qual] */
    boolean namesConstructor(Name name, Scope scope);

    Scope openNamespace(String name, boolean inline, Location location, Scope scope);

    /** Gives a namespace the annotations among the attributes of one of its definitions. */
    void annotate(Scope namespace, List<Attribute> attributes);

    /** The scope for what follows a qualified declarator-id. */
    Scope enterQualifier(Name qualifier, Scope scope);

    void declareTemplateParameter(TemplateParameterSyntax parameter, Scope head);

    void declareParameter(ParameterSyntax parameter, Scope parameters);

    /** Makes a name known as a value whose type cannot be told yet. */
    void announce(Name.Simple name, boolean isTemplate, boolean isPack, Scope scope);

    /** [dcl.type.elab] Declares the class if this is its first mention. */
    void mention(TypeSpecifier.Elaborated type, Scope scope);

    /** [basic.scope.pdecl] A class is in scope in its own base clause. */
    void announceClass(TypeSpecifier.ClassHead head, Scope scope);

    Scope beginClass(TypeSpecifier.ClassHead head, Scope scope);

    void endClass(TypeSpecifier.ClassDefinition definition, Scope members);

    Scope beginEnum(TypeSpecifier.EnumHead head, Scope scope);

    void addEnumerator(TypeSpecifier.EnumeratorSyntax enumerator, Scope members);

    void endEnum(TypeSpecifier.EnumDefinition definition, Scope members);

    void declare(Declaration declaration, Scope scope);

    void report(IllFormed error);

    /** Null unless the program is to be written out again. */
    @Nullable
    Transcript transcript();
}
