// [meta.reflection.member.queries], [meta.reflection.layout] Members in order of declaration, and where they lie.
// flags: -std=c++26
// oracle: g++-16

#include <meta>
#include <string>
using namespace std::meta;
constexpr auto all = access_context::unchecked();

consteval std::string names(std::vector<info> members) {
    std::string text;
    for (info member : members) (text += has_identifier(member) ? identifier_of(member) : "?") += ' ';
    return text;
}
struct First { char c; };
struct Second { long l; };
struct Sample : First, private Second {
    using Alias = int;
    void z();
    int a;
    static int counter;
    unsigned b : 3, : 2, c : 4;
    struct Nested;
    union { short u; float v; };
    template <class> void y();
    alignas(32) char wide;
    int& reference;
    friend void stranger();
    using First::First;
};
namespace space { int b; void a(); namespace inner {} namespace alias = inner; using std::string; template <class> struct C; }
template <class T> struct Constrained { void small() requires (sizeof(T) == 1); void any(); };
struct Empty {};

static_assert(names(nonstatic_data_members_of(^^Sample, all)) == "a b c ? wide reference ");
static_assert(names(members_of(^^Sample, all)).starts_with("Alias z a counter b ? c Nested ? ? y wide reference ? "));
static_assert(names(static_data_members_of(^^Sample, all)) == "counter " && names(bases_of(^^Sample, all)) == "First Second ");
static_assert(names(subobjects_of(^^Sample, access_context::current())).starts_with("First a "));
static_assert(names(members_of(^^space, all)) == "b a inner alias C ");
static_assert(names(members_of(^^Constrained<int>, all)) == "any ? ? ? ? ? ? ");
static_assert(is_default_constructor(members_of(^^Empty, all)[0]) && is_destructor(members_of(^^Empty, all)[5]));
static_assert(has_inaccessible_bases(^^Sample, access_context::current()) && has_inaccessible_subobjects(^^Sample, access_context::current()));
static_assert(!has_inaccessible_nonstatic_data_members(^^Sample, access_context::unprivileged()));

static_assert(offset_of(bases_of(^^Sample, all)[1]).bytes == 8 && offset_of(^^Sample::a) == member_offset{16, 0});
static_assert(offset_of(^^Sample::c) == member_offset{20, 5} && offset_of(^^Sample::c).total_bits() == 165);
static_assert(bit_size_of(^^Sample::c) == 4 && bit_size_of(^^Sample::a) == 32 && size_of(^^Sample::reference) == 8);
static_assert(alignment_of(^^Sample::wide) == 32 && alignment_of(^^char&) == 8 && size_of(reflect_constant('x')) == 1);
static_assert(parent_of(^^Sample::u) == type_of(nonstatic_data_members_of(^^Sample, all)[3]));

auto closure = [captured = 1] { return captured; };
static_assert(members_of(type_of(^^closure), all) == std::vector{^^decltype(closure)::operator()});

namespace unnamed_types { typedef struct {} Tag; enum class Scoped {}; enum { lone }; }
static_assert(members_of(^^unnamed_types, std::meta::access_context::unchecked()).size() == 4);
