package kiln.bake;

/** The declarations that baked source relies on. */
final class Prelude {
    /** {@code PLAIN<T, Used>} is T without references and qualifiers. {@code Used} keeps the names in an old initialiser in use. */
    static final String PLAIN = "::kiln_baked::kiln_plain";

    /** {@code ARRAY<T, N>} is {@code T[N]}. */
    static final String ARRAY = "::kiln_baked::kiln_array";

    /** A cast that never draws a warning about being useless. */
    static final String CAST = "::kiln_baked::kiln_cast";

    /** {@code ENUMERATOR(n)} converts to any enumeration, named or not. */
    static final String ENUMERATOR = "::kiln_baked::kiln_enumerator";

    /** Every name has a prefix because macros from the command line and from forced includes are already in force. */
    static final String TEXT = """
            // Written by Kiln: heavy constants have been replaced by their values.
            #ifdef __clang__
            #pragma clang diagnostic ignored "-Wunneeded-internal-declaration"
            #pragma clang diagnostic ignored "-Wunneeded-member-function"
            #endif
            namespace kiln_baked {
            template <class KilnT, class = void> struct kiln_strip { using kiln_type = KilnT; };
            template <class KilnT, class KilnU> struct kiln_strip<const KilnT, KilnU> : kiln_strip<KilnT> {};
            template <class KilnT, class KilnU> struct kiln_strip<KilnT&, KilnU> : kiln_strip<KilnT> {};
            template <class KilnT, class KilnU> struct kiln_strip<KilnT&&, KilnU> : kiln_strip<KilnT> {};
            template <class KilnT, class KilnU = void> using kiln_plain = typename kiln_strip<KilnT, KilnU>::kiln_type;
            template <class KilnT, decltype(sizeof 0) KilnN> using kiln_array = KilnT[KilnN];
            template <class KilnT, class KilnU> constexpr KilnT kiln_cast(KilnU kiln_from) { return static_cast<KilnT>(kiln_from); }
            template <class KilnT> struct kiln_number {
                KilnT kiln_value;
                template <class KilnU> constexpr operator KilnU() const { return static_cast<KilnU>(kiln_value); }
            };
            template <class KilnT> constexpr kiln_number<KilnT> kiln_enumerator(KilnT kiln_from) { return {kiln_from}; }
            }
            """;

    private Prelude() {}
}
