cmake_minimum_required(VERSION 3.20)
project(shaders NONE)
find_package(dxil REQUIRED)
dxil_add_shader(fill SOURCE fill.hlsl PROFILE cs_6_6 ENTRY fill HEADER generated/fill.h
                DEFINES "SLOT=1 + 2" INCLUDE_DIRECTORIES include OPTIONS -O2)
