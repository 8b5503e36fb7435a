package kiln.model.entity;

import kiln.model.type.TemplateArgument;
import kiln.syntax.TemplateParameterSyntax;

/** A template parameter with its argument. In a template's own definition the argument stands for the parameter itself. */
public final class BoundParameter extends Entity {
    private final TemplateParameterSyntax syntax;
    private final TemplateArgument argument;

    public BoundParameter(TemplateParameterSyntax syntax, TemplateArgument argument) {
        super(syntax.name(), null, syntax.location());
        this.syntax = syntax;
        this.argument = argument;
    }

    public TemplateParameterSyntax syntax() {
        return syntax;
    }

    public TemplateArgument argument() {
        return argument;
    }
}
