find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

pybind11_add_module(_core NO_EXTRAS arrays.cpp errors.cpp module.cpp)
grove_target_defaults(_core)
target_link_libraries(_core PRIVATE grove::pictures)
target_link_options(_core PRIVATE LINKER:--gc-sections LINKER:--exclude-libs,ALL)
install(TARGETS _core DESTINATION grove)
