# Apart from the engine library, which therefore needs no image encoder.
find_package(GIF 5 REQUIRED)
find_package(PNG REQUIRED)

add_library(grove_pictures STATIC gif.cpp painter.cpp palette.cpp png.cpp render.cpp)
grove_target_defaults(grove_pictures)
target_include_directories(grove_pictures PUBLIC include)
target_link_libraries(grove_pictures PUBLIC grove::grove PRIVATE GIF::GIF PNG::PNG)
