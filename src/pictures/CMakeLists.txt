# Apart from the engine library, which therefore needs no image encoder.
find_package(GIF 5 REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)

add_library(grove_pictures STATIC caption.cpp gif.cpp painter.cpp palette.cpp planes.cpp png.cpp reducer.cpp render.cpp)
grove_target_defaults(grove_pictures)
grove_unit_for_each_folder(grove_pictures)
target_include_directories(grove_pictures PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
add_library(grove::pictures ALIAS grove_pictures)
set_target_properties(grove_pictures PROPERTIES EXPORT_NAME pictures)
target_link_libraries(grove_pictures PUBLIC grove::grove PRIVATE GIF::GIF PNG::PNG Threads::Threads)
