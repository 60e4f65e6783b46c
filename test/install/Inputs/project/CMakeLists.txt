cmake_minimum_required(VERSION 3.20)
project(shaders NONE)
find_package(dxil 0.1 REQUIRED)
dxil_add_shader(fill SOURCE fill.hlsl PROFILE cs_6_6 ENTRY fill HEADER generated/fill.h
                DEFINES "SLOT=1 + 2" INCLUDE_DIRECTORIES include OPTIONS -O2)
dxil_add_shader(vertex SOURCE pair.hlsl PROFILE vs_6_0 ENTRY vertex)
dxil_add_shader(pixel SOURCE pair.hlsl PROFILE ps_6_0 ENTRY pixel
                DEFINES "LARGER(a,b)=(a > b ? a : b)" "$<$<CONFIG:Debug>:SHADE=25;GAIN=2>"
                INCLUDE_DIRECTORIES "$<$<CONFIG:Debug>:${CMAKE_CURRENT_SOURCE_DIR}/include>"
                OPTIONS "$<$<CONFIG:Debug>:-Od>")
dxil_add_shader(layout SOURCE pair.hlsl PROFILE rootsig_1_1 ENTRY LAYOUT)
