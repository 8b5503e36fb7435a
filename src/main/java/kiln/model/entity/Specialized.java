package kiln.model.entity;

import java.util.List;
import kiln.model.type.TemplateArgument;

/** A template with its arguments: one for each parameter of a function template, and with packs flattened otherwise. */
public record Specialized(Template template, List<TemplateArgument> arguments) {}
