package kiln.semantics;

import java.util.function.BiConsumer;
import kiln.diagnostic.Diagnostics;
import kiln.model.ConstantEvaluator;
import kiln.model.Definitions;
import kiln.model.Transcript;
import kiln.model.entity.Namespace;
import kiln.model.scope.Scope;
import kiln.model.type.BuiltinType;
import kiln.model.type.DependentTypes;
import kiln.model.type.Type;
import kiln.options.Feature;
import kiln.options.LanguageOptions;
import kiln.parse.Binder;
import kiln.semantics.c.CRules;
import kiln.semantics.classes.ClassDeclarations;
import kiln.semantics.classes.ClassDefinitions;
import kiln.semantics.classes.DataMembers;
import kiln.semantics.classes.DefaultedComparisons;
import kiln.semantics.classes.DefaultedFunctions;
import kiln.semantics.classes.Hierarchy;
import kiln.semantics.classes.MemberInitializers;
import kiln.semantics.classes.Overriding;
import kiln.semantics.classes.SpecialMembers;
import kiln.semantics.declare.Declarations;
import kiln.semantics.declare.Enumerations;
import kiln.semantics.declare.FunctionDeclarations;
import kiln.semantics.declare.NameConflicts;
import kiln.semantics.declare.OutOfLine;
import kiln.semantics.declare.Redeclarations;
import kiln.semantics.declare.Sketches;
import kiln.semantics.declare.StructuredBindings;
import kiln.semantics.declare.UsingDeclarations;
import kiln.semantics.declare.VariableDeclarations;
import kiln.semantics.declare.VariableDefinitions;
import kiln.semantics.expression.Allocation;
import kiln.semantics.expression.BinaryOperators;
import kiln.semantics.expression.Builtins;
import kiln.semantics.expression.Calls;
import kiln.semantics.expression.Captures;
import kiln.semantics.expression.Casts;
import kiln.semantics.expression.ConditionalOperator;
import kiln.semantics.expression.Coroutines;
import kiln.semantics.expression.Exceptions;
import kiln.semantics.expression.Expressions;
import kiln.semantics.expression.IdExpressions;
import kiln.semantics.expression.Lambdas;
import kiln.semantics.expression.LiteralExpressions;
import kiln.semantics.expression.MemberAccess;
import kiln.semantics.expression.OperatorExpressions;
import kiln.semantics.expression.SourcePlaces;
import kiln.semantics.expression.UnaryOperators;
import kiln.semantics.expression.Values;
import kiln.semantics.initialise.Initialization;
import kiln.semantics.initialise.ListInitialization;
import kiln.semantics.initialise.Narrowing;
import kiln.semantics.initialise.ReferenceBinding;
import kiln.semantics.inject.Injections;
import kiln.semantics.lookup.AccessControl;
import kiln.semantics.lookup.ArgumentLookup;
import kiln.semantics.lookup.Lookup;
import kiln.semantics.lookup.MemberLookup;
import kiln.semantics.lookup.NameResolver;
import kiln.semantics.meta.Metafunctions;
import kiln.semantics.overload.BuiltinCandidates;
import kiln.semantics.overload.FunctionAddresses;
import kiln.semantics.overload.ImplicitConversions;
import kiln.semantics.overload.OperatorChoices;
import kiln.semantics.overload.OverloadResolution;
import kiln.semantics.overload.StandardConversions;
import kiln.semantics.overload.UserConversions;
import kiln.semantics.reflect.Annotations;
import kiln.semantics.reflect.ConstevalBlocks;
import kiln.semantics.reflect.Expansions;
import kiln.semantics.reflect.ReflectOperator;
import kiln.semantics.reflect.Splices;
import kiln.semantics.statement.ConstexprRules;
import kiln.semantics.statement.FunctionBodies;
import kiln.semantics.statement.RangeLoops;
import kiln.semantics.statement.Returns;
import kiln.semantics.statement.Statements;
import kiln.semantics.template.Constraints;
import kiln.semantics.template.DeductionGuides;
import kiln.semantics.template.Dependence;
import kiln.semantics.template.FunctionDeduction;
import kiln.semantics.template.Packs;
import kiln.semantics.template.PartialOrdering;
import kiln.semantics.template.Placeholders;
import kiln.semantics.template.Specializations;
import kiln.semantics.template.Subsumption;
import kiln.semantics.template.TemplateArguments;
import kiln.semantics.template.TemplateHeads;
import kiln.semantics.template.ValueArguments;
import kiln.semantics.type.Attributes;
import kiln.semantics.type.Signatures;
import kiln.semantics.type.TypeElaborator;
import kiln.semantics.type.TypeProperties;
import kiln.semantics.type.TypeTraits;
import kiln.semantics.type.TypeTransforms;
import kiln.semantics.type.VariableLengthArrays;
import kiln.source.Location;
import kiln.source.Tokens;
import kiln.syntax.Fundamental;
import org.jspecify.annotations.Nullable;

/** The state of one analysis, and the groups of rules that work on it. */
public final class Rules {
    public final Tokens tokens;
    public final LanguageOptions options;
    public final Errors errors;
    public final Constants constants;

    /** The rules that replace some of those below; null unless the language is C. */
    public final @Nullable CRules c;

    public final Namespace global = new Namespace("", null, false, Location.NONE);
    public final DependentTypes dependentTypes = new DependentTypes();
    /** Null unless the program is to be written out again. */
    public @Nullable Transcript transcript;

    public Context context = new Context(Context.Mode.EVALUATED, null);

    /** Hears of the scope that each expression is read in, for a debugger to read others there. */
    public @Nullable BiConsumer<Location, Scope> scopeObserver;

    public final Instantiations instantiations = new Instantiations(this);
    public final ImmediateInvocations immediates = new ImmediateInvocations(this);
    public final Library library = new Library(this);

    public final Lookup lookup = new Lookup(this);
    public final MemberLookup members = new MemberLookup(this);
    public final NameResolver names = new NameResolver(this);
    public final ArgumentLookup argumentLookup = new ArgumentLookup(this);
    public final AccessControl access = new AccessControl(this);

    public final TypeElaborator types = new TypeElaborator(this);
    public final Signatures signatures = new Signatures(this);
    public final VariableLengthArrays variableLengths = new VariableLengthArrays(this);
    public final Attributes attributes = new Attributes(this);
    public final TypeProperties properties = new TypeProperties(this);
    public final TypeTraits traits = new TypeTraits(this);
    public final TypeTransforms transforms = new TypeTransforms(this);

    public final Dependence dependence = new Dependence(this);
    public final Packs packs = new Packs(this);
    public final TemplateHeads heads = new TemplateHeads(this);
    public final TemplateArguments templateArguments = new TemplateArguments(this);
    public final ValueArguments valueArguments = new ValueArguments(this);
    public final Specializations specializations = new Specializations(this);
    public final FunctionDeduction deduction = new FunctionDeduction(this);
    public final PartialOrdering ordering = new PartialOrdering(this);
    public final Constraints constraints = new Constraints(this);
    public final Subsumption subsumption = new Subsumption(this);
    public final Placeholders placeholders = new Placeholders(this);
    public final DeductionGuides guides = new DeductionGuides(this);

    public final Declarations declarations = new Declarations(this);
    public final NameConflicts conflicts = new NameConflicts(this);
    public final Sketches sketches = new Sketches(this);
    public final OutOfLine outOfLine = new OutOfLine(this);
    public final VariableDeclarations variables = new VariableDeclarations(this);
    public final VariableDefinitions variableDefinitions = new VariableDefinitions(this);
    public final FunctionDeclarations functions = new FunctionDeclarations(this);
    public final Redeclarations redeclarations = new Redeclarations(this);
    public final Enumerations enumerations = new Enumerations(this);
    public final UsingDeclarations usings = new UsingDeclarations(this);
    public final StructuredBindings bindings = new StructuredBindings(this);

    public final ClassDeclarations classDeclarations = new ClassDeclarations(this);
    public final ClassDefinitions classes = new ClassDefinitions(this);
    public final DataMembers dataMembers = new DataMembers(this);
    public final Overriding overriding = new Overriding(this);
    public final SpecialMembers specialMembers = new SpecialMembers(this);
    public final DefaultedFunctions defaulted = new DefaultedFunctions(this);
    public final DefaultedComparisons comparisons = new DefaultedComparisons(this);
    public final MemberInitializers memberInitializers = new MemberInitializers(this);
    public final Hierarchy hierarchy = new Hierarchy(this);

    public final StandardConversions standard = new StandardConversions(this);
    public final ImplicitConversions implicit = new ImplicitConversions(this);
    public final UserConversions userConversions = new UserConversions(this);
    public final OverloadResolution overloads = new OverloadResolution(this);
    public final BuiltinCandidates builtinCandidates = new BuiltinCandidates(this);
    public final FunctionAddresses addresses = new FunctionAddresses(this);

    public final Initialization initialization = new Initialization(this);
    public final ReferenceBinding references = new ReferenceBinding(this);
    public final ListInitialization lists = new ListInitialization(this);
    public final Narrowing narrowing = new Narrowing(this);

    public final Expressions expressions = new Expressions(this);
    public final Values values = new Values(this);
    public final LiteralExpressions literals = new LiteralExpressions(this);
    public final IdExpressions ids = new IdExpressions(this);
    public final MemberAccess memberAccess = new MemberAccess(this);
    public final Calls calls = new Calls(this);
    public final OperatorExpressions operators = new OperatorExpressions(this);
    public final UnaryOperators unary = new UnaryOperators(this);
    public final BinaryOperators binary = new BinaryOperators(this);
    public final ConditionalOperator conditional = new ConditionalOperator(this);
    public final Casts casts = new Casts(this);
    public final Allocation allocation = new Allocation(this);
    public final Lambdas lambdas = new Lambdas(this);
    public final Captures captures = new Captures(this);
    public final Builtins builtins = new Builtins(this);
    public final SourcePlaces places = new SourcePlaces(this);
    public final Exceptions exceptions = new Exceptions(this);
    public final Coroutines coroutines = new Coroutines(this);

    public final Statements statements = new Statements(this);
    public final Returns returns = new Returns(this);
    public final RangeLoops rangeLoops = new RangeLoops(this);
    public final FunctionBodies bodies = new FunctionBodies(this);
    public final ConstexprRules constexprRules = new ConstexprRules(this);

    public final ReflectOperator reflectOperator = new ReflectOperator(this);
    public final Splices splices = new Splices(this);
    public final Expansions expansions = new Expansions(this);
    public final ConstevalBlocks constevalBlocks = new ConstevalBlocks(this);
    public final Annotations annotations = new Annotations(this);
    public final Injections injections = new Injections(this);
    public final OperatorChoices operatorChoices = new OperatorChoices(this);
    public final Binder binder = new SyntaxBinder(this);
    private @Nullable Metafunctions metafunctions;

    Rules(
            Tokens tokens,
            LanguageOptions options,
            Diagnostics diagnostics,
            java.util.function.Function<Definitions, ConstantEvaluator> evaluators) {
        this.tokens = tokens;
        this.options = options;
        this.c = options.has(Feature.C) ? new CRules(this) : null;
        this.errors = new Errors(this, diagnostics);
        this.constants = new Constants(this, evaluators.apply(instantiations));
    }

    public Metafunctions metafunctions() {
        if (metafunctions == null) metafunctions = new Metafunctions(this);
        return metafunctions;
    }

    public Type charType() {
        return BuiltinType.of(Fundamental.plainChar(options));
    }

    /** Whether a declaration is analysed only as far as the program uses it. */
    public boolean isTrusted(Location location) {
        return !options.forceBodies() && tokens.isInSystemHeader(location);
    }
}
