# What scene.hlsl runs on. docs/running.md lists the keys.
Buffers:
  - Name: Scene
    Format: Float32
    #       ToLight          Tilt   Ambient           Distance
    Data: [ -0.5, 0.8, -0.5, 0.8,   0.15, 0.15, 0.2,  4 ]
  - Name: Tiles
    Format: Float32
    Channels: 4
    OutputProps: { Width: 2, Height: 2 }
    Data: [ 0.8, 0.3, 0.1, 1,   0.8, 0.8, 0.7, 1,
            0.8, 0.8, 0.7, 1,   0.1, 0.3, 0.7, 1 ]
  - Name: Screen
    Format: Float32
    Channels: 4
    OutputProps: { Width: 256, Height: 256 }
    FillSize: 1048576
    FillValue: 1
  - Name: Depth
    Format: Depth32
    Channels: 1
    OutputProps: { Width: 256, Height: 256 }
    FillSize: 262144
    FillValue: 1
Samplers:
  - { Name: Repeating, Address: Repeat, MinFilter: Nearest, MagFilter: Nearest }
DescriptorSets:
  - Resources:
      - { Name: Scene, Kind: ConstantBuffer, DirectXBinding: { Register: 0 } }
      - { Name: Tiles, Kind: Texture2D, DirectXBinding: { Register: 0 } }
      - { Name: Repeating, Kind: Sampler, DirectXBinding: { Register: 0 } }
Bindings:
  RenderTarget: Screen
  DepthTarget: Depth
  DepthTest: Less
DispatchParameters:
  VertexCount: 6912 # 48 by 24 quads
