# cmake -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build && build/primes
cmake_minimum_required(VERSION 3.16)
project(Primes CXX)

add_executable(primes main.cpp report.cpp)
target_compile_features(primes PRIVATE cxx_std_20)
target_compile_options(primes PRIVATE -Wall -Wextra -Werror)

find_package(Kiln REQUIRED)
kiln_enable(primes)
