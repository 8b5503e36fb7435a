// [func.bind.place] The arguments of std::bind. Where the header makes them inline variables, this file is never needed.
#include <functional>

namespace std::placeholders {

#define KILN_PLACEHOLDER(number) extern const _Placeholder<number> _##number{};
#define KILN_PLACEHOLDERS(tens) \
  KILN_PLACEHOLDER(tens##1) KILN_PLACEHOLDER(tens##2) KILN_PLACEHOLDER(tens##3) KILN_PLACEHOLDER(tens##4) KILN_PLACEHOLDER(tens##5) \
  KILN_PLACEHOLDER(tens##6) KILN_PLACEHOLDER(tens##7) KILN_PLACEHOLDER(tens##8) KILN_PLACEHOLDER(tens##9)

KILN_PLACEHOLDERS()
KILN_PLACEHOLDER(10)
KILN_PLACEHOLDERS(1)
KILN_PLACEHOLDER(20)
KILN_PLACEHOLDERS(2)

}  // namespace std::placeholders
