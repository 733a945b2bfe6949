<?xml version="1.0"?>
<opencv_storage><cascade>
<stageType>BOOST</stageType><featureType>HAAR</featureType>
<height>20</height><width>20</width>
<featureParams><maxCatCount>0</maxCatCount></featureParams>
<stages>
<_><stageThreshold>-8.062764e-01</stageThreshold>
<weakClassifiers>
<_><internalNodes>0 -1 0 -6.205353e-02</internalNodes><leafValues>6.703130e-01 -7.055570e-01</leafValues></_>
<_><internalNodes>0 -1 1 6.275328e-02</internalNodes><leafValues>-6.843461e-01 6.767519e-01</leafValues></_>
<_><internalNodes>0 -1 2 -5.722322e-02</internalNodes><leafValues>6.180953e-01 -5.757624e-01</leafValues></_>
<_><internalNodes>0 -1 3 5.266950e-02</internalNodes><leafValues>-5.742594e-01 6.057009e-01</leafValues></_>
<_><internalNodes>0 -1 4 1.965247e-02</internalNodes><leafValues>-4.112712e-01 3.036200e-01</leafValues></_>
<_><internalNodes>0 -1 5 -4.862531e-03</internalNodes><leafValues>2.578656e-01 -4.108105e-01</leafValues></_>
</weakClassifiers></_>
<_><stageThreshold>-1.196864e+00</stageThreshold>
<weakClassifiers>
<_><internalNodes>0 -1 6 6.592351e-02</internalNodes><leafValues>-5.230107e-01 5.110499e-01</leafValues></_>
<_><internalNodes>0 -1 7 4.578041e-02</internalNodes><leafValues>-4.892172e-01 5.112776e-01</leafValues></_>
<_><internalNodes>0 -1 8 2.326231e-02</internalNodes><leafValues>-6.379449e-01 3.762153e-01</leafValues></_>
<_><internalNodes>0 -1 9 -1.640184e-02</internalNodes><leafValues>2.729098e-01 -5.118102e-01</leafValues></_>
<_><internalNodes>0 -1 10 8.032763e-02</internalNodes><leafValues>-3.737743e-01 3.947512e-01</leafValues></_>
<_><internalNodes>0 -1 11 -2.435524e-02</internalNodes><leafValues>2.814401e-01 -4.605659e-01</leafValues></_>
<_><internalNodes>0 -1 12 -6.312950e-02</internalNodes><leafValues>2.602429e-01 -3.959514e-01</leafValues></_>
<_><internalNodes>0 -1 13 6.250433e-02</internalNodes><leafValues>-4.304116e-01 2.955523e-01</leafValues></_>
<_><internalNodes>0 -1 14 1.814161e-02</internalNodes><leafValues>-3.042000e-01 2.241128e-01</leafValues></_>
<_><internalNodes>0 -1 15 3.332067e-03</internalNodes><leafValues>-3.940938e-01 1.109809e-01</leafValues></_>
<_><internalNodes>0 -1 16 7.484139e-02</internalNodes><leafValues>7.936046e-02 -5.625764e-01</leafValues></_>
<_><internalNodes>0 -1 17 -1.016432e-02</internalNodes><leafValues>4.824885e-01 -8.663528e-02</leafValues></_>
<_><internalNodes>0 -1 18 -1.556690e-01</internalNodes><leafValues>-6.289811e-01 6.111823e-02</leafValues></_>
<_><internalNodes>0 -1 19 4.086250e-03</internalNodes><leafValues>-2.683805e-01 1.345531e-01</leafValues></_>
</weakClassifiers></_>
<_><stageThreshold>-1.188010e+00</stageThreshold>
<weakClassifiers>
<_><internalNodes>0 -1 20 2.657590e-02</internalNodes><leafValues>-5.557060e-01 3.022286e-01</leafValues></_>
<_><internalNodes>0 -1 21 5.501810e-02</internalNodes><leafValues>-5.559607e-01 3.134235e-01</leafValues></_>
<_><internalNodes>0 -1 22 -4.934243e-02</internalNodes><leafValues>2.887833e-01 -4.950676e-01</leafValues></_>
<_><internalNodes>0 -1 23 -7.686730e-02</internalNodes><leafValues>2.880378e-01 -4.582778e-01</leafValues></_>
<_><internalNodes>0 -1 24 2.655496e-02</internalNodes><leafValues>-4.524053e-01 2.735842e-01</leafValues></_>
<_><internalNodes>0 -1 25 -1.819139e-02</internalNodes><leafValues>2.633140e-01 -4.448868e-01</leafValues></_>
<_><internalNodes>0 -1 26 -1.239263e-02</internalNodes><leafValues>2.197112e-01 -3.645579e-01</leafValues></_>
<_><internalNodes>0 -1 27 3.358405e-02</internalNodes><leafValues>-3.346373e-01 2.166563e-01</leafValues></_>
<_><internalNodes>0 -1 28 -1.534905e-02</internalNodes><leafValues>2.200515e-01 -1.970082e-01</leafValues></_>
<_><internalNodes>0 -1 29 -2.859093e-02</internalNodes><leafValues>1.561069e-01 -2.581534e-01</leafValues></_>
<_><internalNodes>0 -1 30 1.348945e-02</internalNodes><leafValues>-1.263424e-01 3.471511e-01</leafValues></_>
<_><internalNodes>0 -1 31 2.380214e-02</internalNodes><leafValues>-2.399131e-01 1.553077e-01</leafValues></_>
<_><internalNodes>0 -1 32 3.134966e-02</internalNodes><leafValues>-1.830013e-01 1.970594e-01</leafValues></_>
<_><internalNodes>0 -1 33 2.068524e-02</internalNodes><leafValues>-1.701846e-01 1.795309e-01</leafValues></_>
<_><internalNodes>0 -1 34 1.853205e-02</internalNodes><leafValues>-1.032886e-01 3.349053e-01</leafValues></_>
<_><internalNodes>0 -1 35 -2.016616e-01</internalNodes><leafValues>-4.629826e-01 5.854716e-02</leafValues></_>
<_><internalNodes>0 -1 36 9.189078e-02</internalNodes><leafValues>4.399883e-02 -4.990418e-01</leafValues></_>
<_><internalNodes>0 -1 37 -1.278052e-01</internalNodes><leafValues>-4.192173e-01 4.545261e-02</leafValues></_>
<_><internalNodes>0 -1 38 7.459193e-03</internalNodes><leafValues>-1.811571e-01 1.183022e-01</leafValues></_>
<_><internalNodes>0 -1 39 2.360099e-02</internalNodes><leafValues>-4.701577e-02 3.716964e-01</leafValues></_>
<_><internalNodes>0 -1 40 -1.497459e-02</internalNodes><leafValues>2.603786e-01 -7.436055e-02</leafValues></_>
<_><internalNodes>0 -1 41 -1.967027e-02</internalNodes><leafValues>8.081911e-02 -2.394145e-01</leafValues></_>
<_><internalNodes>0 -1 42 -1.405568e-02</internalNodes><leafValues>1.899873e-01 -1.072821e-01</leafValues></_>
<_><internalNodes>0 -1 43 -1.326962e-02</internalNodes><leafValues>2.273233e-01 -7.377981e-02</leafValues></_>
<_><internalNodes>0 -1 44 1.572153e-01</internalNodes><leafValues>4.441421e-02 -3.800369e-01</leafValues></_>
<_><internalNodes>0 -1 45 1.633264e-02</internalNodes><leafValues>-9.827078e-02 1.643966e-01</leafValues></_>
<_><internalNodes>0 -1 46 -1.116648e-02</internalNodes><leafValues>6.677834e-02 -1.986222e-01</leafValues></_>
<_><internalNodes>0 -1 47 7.330096e-02</internalNodes><leafValues>3.786643e-02 -3.423719e-01</leafValues></_>
<_><internalNodes>0 -1 48 -1.296907e-01</internalNodes><leafValues>-3.773159e-01 3.554345e-02</leafValues></_>
<_><internalNodes>0 -1 49 -1.537180e-02</internalNodes><leafValues>-1.769194e-01 6.431302e-02</leafValues></_>
</weakClassifiers></_>
<_><stageThreshold>-1.145400e+00</stageThreshold>
<weakClassifiers>
<_><internalNodes>0 -1 50 7.951546e-02</internalNodes><leafValues>-4.598075e-01 2.630552e-01</leafValues></_>
<_><internalNodes>0 -1 51 3.602146e-02</internalNodes><leafValues>-4.921836e-01 2.637013e-01</leafValues></_>
<_><internalNodes>0 -1 52 -1.172226e-01</internalNodes><leafValues>2.380861e-01 -3.882026e-01</leafValues></_>
<_><internalNodes>0 -1 53 2.072225e-02</internalNodes><leafValues>-4.012289e-01 2.401566e-01</leafValues></_>
<_><internalNodes>0 -1 54 3.578585e-02</internalNodes><leafValues>-4.083221e-01 2.498181e-01</leafValues></_>
<_><internalNodes>0 -1 55 8.689240e-02</internalNodes><leafValues>-3.184553e-01 2.195500e-01</leafValues></_>
<_><internalNodes>0 -1 56 3.356406e-02</internalNodes><leafValues>-3.640206e-01 2.054240e-01</leafValues></_>
<_><internalNodes>0 -1 57 -4.024516e-02</internalNodes><leafValues>1.728915e-01 -2.641084e-01</leafValues></_>
<_><internalNodes>0 -1 58 -1.869887e-02</internalNodes><leafValues>1.163946e-01 -3.684476e-01</leafValues></_>
<_><internalNodes>0 -1 59 2.827509e-02</internalNodes><leafValues>-2.408674e-01 1.522030e-01</leafValues></_>
<_><internalNodes>0 -1 60 -1.598153e-02</internalNodes><leafValues>1.334604e-01 -2.086104e-01</leafValues></_>
<_><internalNodes>0 -1 61 5.371493e-03</internalNodes><leafValues>-2.046201e-01 1.397639e-01</leafValues></_>
<_><internalNodes>0 -1 62 1.232145e-01</internalNodes><leafValues>5.786027e-02 -4.373686e-01</leafValues></_>
<_><internalNodes>0 -1 63 3.814869e-02</internalNodes><leafValues>-1.117486e-01 1.986848e-01</leafValues></_>
<_><internalNodes>0 -1 64 1.523051e-02</internalNodes><leafValues>-2.433756e-01 8.016738e-02</leafValues></_>
<_><internalNodes>0 -1 65 5.081433e-02</internalNodes><leafValues>-2.451877e-01 8.191232e-02</leafValues></_>
<_><internalNodes>0 -1 66 8.648887e-02</internalNodes><leafValues>5.054907e-02 -3.999406e-01</leafValues></_>
<_><internalNodes>0 -1 67 -6.205339e-03</internalNodes><leafValues>2.362691e-01 -7.905829e-02</leafValues></_>
<_><internalNodes>0 -1 68 -6.943168e-02</internalNodes><leafValues>-4.068819e-01 4.076565e-02</leafValues></_>
<_><internalNodes>0 -1 69 -1.766144e-01</internalNodes><leafValues>-4.095799e-01 3.693974e-02</leafValues></_>
<_><internalNodes>0 -1 70 3.910584e-02</internalNodes><leafValues>-7.276048e-02 2.086868e-01</leafValues></_>
<_><internalNodes>0 -1 71 -4.544847e-03</internalNodes><leafValues>4.243137e-02 -3.746175e-01</leafValues></_>
<_><internalNodes>0 -1 72 3.674447e-02</internalNodes><leafValues>-9.159472e-02 1.523633e-01</leafValues></_>
<_><internalNodes>0 -1 73 2.122990e-02</internalNodes><leafValues>-4.194754e-02 3.031937e-01</leafValues></_>
<_><internalNodes>0 -1 74 7.951546e-02</internalNodes><leafValues>1.345956e-01 -9.035047e-02</leafValues></_>
<_><internalNodes>0 -1 75 1.425952e-02</internalNodes><leafValues>-4.055036e-01 4.812850e-02</leafValues></_>
<_><internalNodes>0 -1 76 -1.597966e-02</internalNodes><leafValues>2.024137e-01 -5.956909e-02</leafValues></_>
<_><internalNodes>0 -1 77 8.745019e-05</internalNodes><leafValues>6.062043e-02 -1.800350e-01</leafValues></_>
<_><internalNodes>0 -1 78 3.054121e-02</internalNodes><leafValues>-9.687056e-02 1.123893e-01</leafValues></_>
<_><internalNodes>0 -1 79 -1.609436e-01</internalNodes><leafValues>-3.648716e-01 3.083197e-02</leafValues></_>
<_><internalNodes>0 -1 80 -4.320091e-03</internalNodes><leafValues>1.346053e-01 -7.671057e-02</leafValues></_>
<_><internalNodes>0 -1 81 -1.040240e-02</internalNodes><leafValues>1.694522e-01 -6.218787e-02</leafValues></_>
<_><internalNodes>0 -1 82 -3.296246e-02</internalNodes><leafValues>1.098825e-01 -1.054107e-01</leafValues></_>
<_><internalNodes>0 -1 83 -1.266752e-02</internalNodes><leafValues>3.184742e-01 -3.724767e-02</leafValues></_>
<_><internalNodes>0 -1 84 8.504322e-02</internalNodes><leafValues>-9.646580e-02 1.125371e-01</leafValues></_>
<_><internalNodes>0 -1 85 -1.121470e-02</internalNodes><leafValues>2.928505e-01 -4.217239e-02</leafValues></_>
<_><internalNodes>0 -1 86 -8.011973e-03</internalNodes><leafValues>1.856448e-01 -5.489728e-02</leafValues></_>
<_><internalNodes>0 -1 87 -3.862962e-03</internalNodes><leafValues>1.032540e-01 -9.676790e-02</leafValues></_>
<_><internalNodes>0 -1 88 3.578585e-02</internalNodes><leafValues>1.259907e-01 -7.652421e-02</leafValues></_>
<_><internalNodes>0 -1 89 1.859606e-02</internalNodes><leafValues>-9.962171e-02 1.003428e-01</leafValues></_>
<_><internalNodes>0 -1 90 1.232698e-03</internalNodes><leafValues>-1.203741e-01 7.966324e-02</leafValues></_>
<_><internalNodes>0 -1 91 -1.542328e-02</internalNodes><leafValues>1.371815e-01 -7.650475e-02</leafValues></_>
<_><internalNodes>0 -1 92 -5.241607e-03</internalNodes><leafValues>1.244237e-01 -7.462879e-02</leafValues></_>
<_><internalNodes>0 -1 93 -1.793313e-02</internalNodes><leafValues>2.559173e-01 -3.562583e-02</leafValues></_>
<_><internalNodes>0 -1 94 -9.744614e-03</internalNodes><leafValues>7.662751e-02 -1.137469e-01</leafValues></_>
<_><internalNodes>0 -1 95 -3.135252e-03</internalNodes><leafValues>1.232093e-01 -7.393639e-02</leafValues></_>
<_><internalNodes>0 -1 96 -7.367279e-02</internalNodes><leafValues>7.587526e-02 -1.110512e-01</leafValues></_>
<_><internalNodes>0 -1 97 1.131225e-02</internalNodes><leafValues>-5.393853e-02 1.734145e-01</leafValues></_>
<_><internalNodes>0 -1 98 3.809188e-02</internalNodes><leafValues>-9.710755e-02 9.565715e-02</leafValues></_>
<_><internalNodes>0 -1 99 3.392188e-02</internalNodes><leafValues>-5.762430e-02 1.622464e-01</leafValues></_>
<_><internalNodes>0 -1 100 2.471880e-02</internalNodes><leafValues>5.316328e-02 -1.516044e-01</leafValues></_>
<_><internalNodes>0 -1 101 1.257865e-02</internalNodes><leafValues>-2.926124e-02 2.474891e-01</leafValues></_>
<_><internalNodes>0 -1 102 1.613340e-02</internalNodes><leafValues>-3.079605e-02 2.519391e-01</leafValues></_>
<_><internalNodes>0 -1 103 -5.855165e-03</internalNodes><leafValues>2.449977e-01 -2.989746e-02</leafValues></_>
<_><internalNodes>0 -1 104 -2.427810e-03</internalNodes><leafValues>1.528393e-01 -4.848475e-02</leafValues></_>
<_><internalNodes>0 -1 105 -8.608864e-04</internalNodes><leafValues>-2.705625e-01 2.935812e-02</leafValues></_>
<_><internalNodes>0 -1 106 0.000000e+00</internalNodes><leafValues>7.051089e-02 -1.066258e-01</leafValues></_>
<_><internalNodes>0 -1 107 9.801081e-02</internalNodes><leafValues>2.778834e-02 -2.890140e-01</leafValues></_>
<_><internalNodes>0 -1 108 -1.419958e-02</internalNodes><leafValues>1.634316e-01 -5.221533e-02</leafValues></_>
<_><internalNodes>0 -1 109 4.980060e-02</internalNodes><leafValues>3.133065e-02 -2.449466e-01</leafValues></_>
</weakClassifiers></_>
<_><stageThreshold>-1.198431e+00</stageThreshold>
<weakClassifiers>
<_><internalNodes>0 -1 110 6.761451e-02</internalNodes><leafValues>-3.974410e-01 2.228976e-01</leafValues></_>
<_><internalNodes>0 -1 111 -2.455664e-02</internalNodes><leafValues>2.245357e-01 -4.174137e-01</leafValues></_>
<_><internalNodes>0 -1 112 6.108678e-02</internalNodes><leafValues>-3.983400e-01 2.320770e-01</leafValues></_>
<_><internalNodes>0 -1 113 1.107860e-01</internalNodes><leafValues>-4.331700e-01 1.347327e-01</leafValues></_>
<_><internalNodes>0 -1 114 -3.149791e-02</internalNodes><leafValues>1.966984e-01 -3.415158e-01</leafValues></_>
<_><internalNodes>0 -1 115 5.097250e-02</internalNodes><leafValues>-4.344837e-01 1.378609e-01</leafValues></_>
<_><internalNodes>0 -1 116 -1.754737e-02</internalNodes><leafValues>1.135415e-01 -4.085938e-01</leafValues></_>
<_><internalNodes>0 -1 117 4.157094e-02</internalNodes><leafValues>-1.440496e-01 2.628437e-01</leafValues></_>
<_><internalNodes>0 -1 118 4.747787e-02</internalNodes><leafValues>-2.295290e-01 1.401548e-01</leafValues></_>
<_><internalNodes>0 -1 119 5.690109e-02</internalNodes><leafValues>-2.859620e-01 9.416267e-02</leafValues></_>
<_><internalNodes>0 -1 120 -1.194667e-02</internalNodes><leafValues>-2.599387e-01 8.470289e-02</leafValues></_>
<_><internalNodes>0 -1 121 -7.549475e-03</internalNodes><leafValues>7.998765e-02 -2.408730e-01</leafValues></_>
<_><internalNodes>0 -1 122 -8.189947e-03</internalNodes><leafValues>1.843828e-01 -1.110168e-01</leafValues></_>
<_><internalNodes>0 -1 123 -7.906502e-03</internalNodes><leafValues>1.118966e-01 -1.874285e-01</leafValues></_>
<_><internalNodes>0 -1 124 -8.863091e-02</internalNodes><leafValues>-4.311401e-01 4.277724e-02</leafValues></_>
<_><internalNodes>0 -1 125 9.729928e-02</internalNodes><leafValues>4.163378e-02 -3.737887e-01</leafValues></_>
<_><internalNodes>0 -1 126 5.451299e-03</internalNodes><leafValues>-1.758239e-01 1.060730e-01</leafValues></_>
<_><internalNodes>0 -1 127 -3.365231e-02</internalNodes><leafValues>1.170192e-01 -1.161680e-01</leafValues></_>
<_><internalNodes>0 -1 128 -7.935997e-02</internalNodes><leafValues>6.733787e-02 -1.838210e-01</leafValues></_>
<_><internalNodes>0 -1 129 -6.193908e-04</internalNodes><leafValues>1.181412e-01 -1.092149e-01</leafValues></_>
<_><internalNodes>0 -1 130 -1.733966e-01</internalNodes><leafValues>-3.552607e-01 3.808005e-02</leafValues></_>
<_><internalNodes>0 -1 131 -4.403693e-04</internalNodes><leafValues>-1.920185e-01 6.382210e-02</leafValues></_>
<_><internalNodes>0 -1 132 -1.392908e-02</internalNodes><leafValues>1.473586e-01 -8.220046e-02</leafValues></_>
<_><internalNodes>0 -1 133 -5.097292e-03</internalNodes><leafValues>1.445027e-01 -8.839232e-02</leafValues></_>
<_><internalNodes>0 -1 134 6.950708e-02</internalNodes><leafValues>-4.145602e-02 3.105281e-01</leafValues></_>
<_><internalNodes>0 -1 135 8.519202e-03</internalNodes><leafValues>-1.771018e-01 6.115691e-02</leafValues></_>
<_><internalNodes>0 -1 136 -1.836332e-03</internalNodes><leafValues>5.933060e-02 -1.768055e-01</leafValues></_>
<_><internalNodes>0 -1 137 5.100724e-02</internalNodes><leafValues>-7.780836e-02 1.365120e-01</leafValues></_>
<_><internalNodes>0 -1 138 1.291527e-02</internalNodes><leafValues>-7.450695e-02 1.358660e-01</leafValues></_>
<_><internalNodes>0 -1 139 2.052214e-01</internalNodes><leafValues>3.155969e-02 -2.936922e-01</leafValues></_>
<_><internalNodes>0 -1 140 -4.111789e-02</internalNodes><leafValues>-3.143522e-01 2.931572e-02</leafValues></_>
<_><internalNodes>0 -1 141 3.322773e-02</internalNodes><leafValues>3.452149e-02 -2.753545e-01</leafValues></_>
<_><internalNodes>0 -1 142 -1.379964e-02</internalNodes><leafValues>2.804742e-01 -3.214401e-02</leafValues></_>
<_><internalNodes>0 -1 143 -7.199821e-02</internalNodes><leafValues>-2.963811e-01 3.237346e-02</leafValues></_>
<_><internalNodes>0 -1 144 4.446309e-02</internalNodes><leafValues>2.894028e-02 -2.470792e-01</leafValues></_>
<_><internalNodes>0 -1 145 -3.009379e-02</internalNodes><leafValues>-2.490400e-01 2.876613e-02</leafValues></_>
<_><internalNodes>0 -1 146 -2.962495e-02</internalNodes><leafValues>-2.862574e-01 2.417776e-02</leafValues></_>
<_><internalNodes>0 -1 147 -2.518061e-05</internalNodes><leafValues>-2.678578e-01 2.653448e-02</leafValues></_>
<_><internalNodes>0 -1 148 9.638211e-03</internalNodes><leafValues>-3.024422e-02 2.590777e-01</leafValues></_>
<_><internalNodes>0 -1 149 -1.187469e-01</internalNodes><leafValues>-2.575210e-01 2.944170e-02</leafValues></_>
<_><internalNodes>0 -1 150 1.674519e-03</internalNodes><leafValues>-8.681922e-02 8.566903e-02</leafValues></_>
<_><internalNodes>0 -1 151 -1.603263e-02</internalNodes><leafValues>1.493132e-01 -4.229865e-02</leafValues></_>
<_><internalNodes>0 -1 152 5.553704e-03</internalNodes><leafValues>-3.083729e-02 2.119270e-01</leafValues></_>
<_><internalNodes>0 -1 153 1.019335e-02</internalNodes><leafValues>-8.297083e-02 8.777587e-02</leafValues></_>
<_><internalNodes>0 -1 154 1.218874e-01</internalNodes><leafValues>2.567752e-02 -2.416493e-01</leafValues></_>
<_><internalNodes>0 -1 155 4.498004e-02</internalNodes><leafValues>-5.764361e-02 9.572491e-02</leafValues></_>
<_><internalNodes>0 -1 156 6.761451e-02</internalNodes><leafValues>9.142080e-02 -5.944609e-02</leafValues></_>
<_><internalNodes>0 -1 157 1.318719e-02</internalNodes><leafValues>-2.302315e-01 2.703229e-02</leafValues></_>
<_><internalNodes>0 -1 158 1.424510e-03</internalNodes><leafValues>5.443714e-02 -9.030726e-02</leafValues></_>
<_><internalNodes>0 -1 159 -4.437626e-03</internalNodes><leafValues>7.662892e-02 -7.675515e-02</leafValues></_>
<_><internalNodes>0 -1 160 -1.038430e-02</internalNodes><leafValues>7.955520e-02 -7.073689e-02</leafValues></_>
<_><internalNodes>0 -1 161 -2.455664e-02</internalNodes><leafValues>-6.052918e-02 1.025296e-01</leafValues></_>
<_><internalNodes>0 -1 162 -8.150635e-03</internalNodes><leafValues>4.134100e-02 -1.346778e-01</leafValues></_>
<_><internalNodes>0 -1 163 1.107860e-01</internalNodes><leafValues>1.454943e-01 -5.042353e-02</leafValues></_>
<_><internalNodes>0 -1 164 -8.638302e-03</internalNodes><leafValues>4.977645e-02 -1.338433e-01</leafValues></_>
<_><internalNodes>0 -1 165 6.618325e-03</internalNodes><leafValues>-2.419936e-02 2.032612e-01</leafValues></_>
<_><internalNodes>0 -1 166 1.694833e-02</internalNodes><leafValues>-2.767591e-02 2.058239e-01</leafValues></_>
<_><internalNodes>0 -1 167 1.453892e-02</internalNodes><leafValues>-6.669629e-02 7.332785e-02</leafValues></_>
<_><internalNodes>0 -1 168 -3.687711e-03</internalNodes><leafValues>1.337781e-01 -3.713287e-02</leafValues></_>
<_><internalNodes>0 -1 169 1.472040e-01</internalNodes><leafValues>2.416602e-02 -2.102542e-01</leafValues></_>
<_><internalNodes>0 -1 170 1.706556e-01</internalNodes><leafValues>2.266470e-02 -1.958418e-01</leafValues></_>
<_><internalNodes>0 -1 171 -6.969660e-03</internalNodes><leafValues>4.116793e-02 -1.364195e-01</leafValues></_>
<_><internalNodes>0 -1 172 4.203415e-02</internalNodes><leafValues>-2.990700e-02 1.843281e-01</leafValues></_>
<_><internalNodes>0 -1 173 -2.762921e-02</internalNodes><leafValues>5.622768e-02 -9.296508e-02</leafValues></_>
<_><internalNodes>0 -1 174 -5.633449e-02</internalNodes><leafValues>-2.046402e-01 2.467864e-02</leafValues></_>
<_><internalNodes>0 -1 175 2.003186e-02</internalNodes><leafValues>2.222122e-02 -2.060370e-01</leafValues></_>
<_><internalNodes>0 -1 176 9.645283e-02</internalNodes><leafValues>-8.904482e-02 6.229311e-02</leafValues></_>
<_><internalNodes>0 -1 177 7.805140e-02</internalNodes><leafValues>-2.797064e-02 2.039950e-01</leafValues></_>
<_><internalNodes>0 -1 178 -3.149791e-02</internalNodes><leafValues>-5.534507e-02 9.294157e-02</leafValues></_>
<_><internalNodes>0 -1 179 -1.762700e-02</internalNodes><leafValues>3.848517e-02 -1.347324e-01</leafValues></_>
<_><internalNodes>0 -1 180 4.554920e-02</internalNodes><leafValues>2.191777e-02 -2.111322e-01</leafValues></_>
<_><internalNodes>0 -1 181 -6.889293e-03</internalNodes><leafValues>1.820416e-01 -2.404066e-02</leafValues></_>
<_><internalNodes>0 -1 182 9.192871e-02</internalNodes><leafValues>-8.565052e-02 5.436009e-02</leafValues></_>
<_><internalNodes>0 -1 183 1.029293e-01</internalNodes><leafValues>1.993529e-02 -2.153619e-01</leafValues></_>
<_><internalNodes>0 -1 184 -4.221403e-02</internalNodes><leafValues>1.247823e-01 -3.783714e-02</leafValues></_>
<_><internalNodes>0 -1 185 1.358606e-02</internalNodes><leafValues>-5.811007e-02 8.773724e-02</leafValues></_>
<_><internalNodes>0 -1 186 -1.365306e-02</internalNodes><leafValues>1.237879e-01 -3.614188e-02</leafValues></_>
<_><internalNodes>0 -1 187 5.238851e-01</internalNodes><leafValues>2.033705e-02 -2.009856e-01</leafValues></_>
<_><internalNodes>0 -1 188 3.177258e-02</internalNodes><leafValues>-6.390806e-02 6.964891e-02</leafValues></_>
<_><internalNodes>0 -1 189 -1.326990e-01</internalNodes><leafValues>-2.038114e-01 2.056068e-02</leafValues></_>
<_><internalNodes>0 -1 190 9.363698e-03</internalNodes><leafValues>-6.398477e-02 6.506496e-02</leafValues></_>
<_><internalNodes>0 -1 191 -4.271434e-02</internalNodes><leafValues>6.563742e-02 -5.639662e-02</leafValues></_>
<_><internalNodes>0 -1 192 -1.502275e-02</internalNodes><leafValues>1.152058e-01 -3.802988e-02</leafValues></_>
<_><internalNodes>0 -1 193 2.539144e-02</internalNodes><leafValues>-6.272672e-02 6.210285e-02</leafValues></_>
<_><internalNodes>0 -1 194 -3.149791e-02</internalNodes><leafValues>-4.828655e-02 8.102356e-02</leafValues></_>
<_><internalNodes>0 -1 195 6.108678e-02</internalNodes><leafValues>7.770590e-02 -5.079312e-02</leafValues></_>
<_><internalNodes>0 -1 196 4.747787e-02</internalNodes><leafValues>8.741025e-02 -5.348350e-02</leafValues></_>
<_><internalNodes>0 -1 197 -1.383943e-02</internalNodes><leafValues>6.836189e-02 -6.295921e-02</leafValues></_>
<_><internalNodes>0 -1 198 -7.095712e-02</internalNodes><leafValues>7.324754e-02 -5.845921e-02</leafValues></_>
<_><internalNodes>0 -1 199 -2.335512e-02</internalNodes><leafValues>5.034462e-02 -9.444404e-02</leafValues></_>
<_><internalNodes>0 -1 200 -1.754737e-02</internalNodes><leafValues>-3.321103e-02 1.245307e-01</leafValues></_>
<_><internalNodes>0 -1 201 -1.149006e-02</internalNodes><leafValues>-2.048768e-01 1.844521e-02</leafValues></_>
<_><internalNodes>0 -1 202 5.752189e-03</internalNodes><leafValues>-2.360644e-02 1.719831e-01</leafValues></_>
<_><internalNodes>0 -1 203 -1.858780e-02</internalNodes><leafValues>1.125155e-01 -3.462659e-02</leafValues></_>
<_><internalNodes>0 -1 204 7.157919e-02</internalNodes><leafValues>-4.538885e-02 8.538789e-02</leafValues></_>
<_><internalNodes>0 -1 205 -1.879990e-02</internalNodes><leafValues>1.651952e-01 -2.314558e-02</leafValues></_>
<_><internalNodes>0 -1 206 1.777078e-02</internalNodes><leafValues>-5.856296e-02 6.089105e-02</leafValues></_>
<_><internalNodes>0 -1 207 8.527252e-03</internalNodes><leafValues>-4.687308e-02 7.808529e-02</leafValues></_>
<_><internalNodes>0 -1 208 3.344733e-02</internalNodes><leafValues>-7.468368e-02 4.695334e-02</leafValues></_>
<_><internalNodes>0 -1 209 1.672496e-01</internalNodes><leafValues>2.190069e-02 -1.868156e-01</leafValues></_>
</weakClassifiers></_>
<_><stageThreshold>-1.130382e+00</stageThreshold>
<weakClassifiers>
<_><internalNodes>0 -1 210 -6.850638e-02</internalNodes><leafValues>1.969698e-01 -3.533573e-01</leafValues></_>
<_><internalNodes>0 -1 211 9.503368e-02</internalNodes><leafValues>-3.894553e-01 2.243797e-01</leafValues></_>
<_><internalNodes>0 -1 212 -8.728131e-02</internalNodes><leafValues>1.848898e-01 -3.364666e-01</leafValues></_>
<_><internalNodes>0 -1 213 8.431547e-02</internalNodes><leafValues>-3.496009e-01 2.178839e-01</leafValues></_>
<_><internalNodes>0 -1 214 8.051420e-02</internalNodes><leafValues>-2.986126e-01 1.733605e-01</leafValues></_>
<_><internalNodes>0 -1 215 -2.740192e-02</internalNodes><leafValues>1.568028e-01 -2.833780e-01</leafValues></_>
<_><internalNodes>0 -1 216 1.497174e-02</internalNodes><leafValues>-2.473801e-01 1.448928e-01</leafValues></_>
<_><internalNodes>0 -1 217 3.166000e-02</internalNodes><leafValues>-2.013243e-01 1.244578e-01</leafValues></_>
<_><internalNodes>0 -1 218 6.953103e-02</internalNodes><leafValues>-2.670152e-01 9.470025e-02</leafValues></_>
<_><internalNodes>0 -1 219 -2.368764e-02</internalNodes><leafValues>8.085242e-02 -2.628742e-01</leafValues></_>
<_><internalNodes>0 -1 220 1.918884e-02</internalNodes><leafValues>-2.356521e-01 7.619721e-02</leafValues></_>
<_><internalNodes>0 -1 221 2.690012e-02</internalNodes><leafValues>4.229369e-02 -3.559901e-01</leafValues></_>
<_><internalNodes>0 -1 222 1.245256e-02</internalNodes><leafValues>-2.158807e-01 7.104364e-02</leafValues></_>
<_><internalNodes>0 -1 223 5.176557e-03</internalNodes><leafValues>-1.478051e-01 9.549591e-02</leafValues></_>
<_><internalNodes>0 -1 224 -1.534949e-02</internalNodes><leafValues>2.010188e-01 -6.499711e-02</leafValues></_>
<_><internalNodes>0 -1 225 7.132269e-03</internalNodes><leafValues>-1.502424e-01 8.669873e-02</leafValues></_>
<_><internalNodes>0 -1 226 -6.459149e-03</internalNodes><leafValues>2.183822e-01 -6.448541e-02</leafValues></_>
<_><internalNodes>0 -1 227 -8.151428e-02</internalNodes><leafValues>8.883142e-02 -1.318690e-01</leafValues></_>
<_><internalNodes>0 -1 228 -5.656289e-02</internalNodes><leafValues>-2.948455e-01 3.552000e-02</leafValues></_>
<_><internalNodes>0 -1 229 5.461873e-02</internalNodes><leafValues>3.703523e-02 -3.153973e-01</leafValues></_>
<_><internalNodes>0 -1 230 1.879265e-02</internalNodes><leafValues>-2.918598e-01 3.161098e-02</leafValues></_>
<_><internalNodes>0 -1 231 -3.308134e-03</internalNodes><leafValues>1.955199e-01 -6.439786e-02</leafValues></_>
<_><internalNodes>0 -1 232 -9.075490e-02</internalNodes><leafValues>-3.299119e-01 3.221148e-02</leafValues></_>
<_><internalNodes>0 -1 233 9.528285e-02</internalNodes><leafValues>3.135692e-02 -2.712194e-01</leafValues></_>
<_><internalNodes>0 -1 234 -2.204719e-02</internalNodes><leafValues>2.498065e-01 -3.382807e-02</leafValues></_>
<_><internalNodes>0 -1 235 4.917458e-02</internalNodes><leafValues>-5.874548e-02 1.776044e-01</leafValues></_>
<_><internalNodes>0 -1 236 -1.309039e-02</internalNodes><leafValues>9.556841e-02 -9.036471e-02</leafValues></_>
<_><internalNodes>0 -1 237 6.425191e-03</internalNodes><leafValues>-3.506119e-02 2.632284e-01</leafValues></_>
<_><internalNodes>0 -1 238 -9.344353e-02</internalNodes><leafValues>-2.533360e-01 2.987471e-02</leafValues></_>
<_><internalNodes>0 -1 239 9.503368e-02</internalNodes><leafValues>1.069183e-01 -7.372225e-02</leafValues></_>
<_><internalNodes>0 -1 240 3.495609e-03</internalNodes><leafValues>-1.896016e-01 5.783726e-02</leafValues></_>
<_><internalNodes>0 -1 241 8.886477e-02</internalNodes><leafValues>2.827641e-02 -2.585592e-01</leafValues></_>
<_><internalNodes>0 -1 242 4.013104e-01</internalNodes><leafValues>-4.653014e-02 1.765485e-01</leafValues></_>
<_><internalNodes>0 -1 243 -1.450200e-02</internalNodes><leafValues>6.801064e-02 -1.143836e-01</leafValues></_>
<_><internalNodes>0 -1 244 -1.722904e-04</internalNodes><leafValues>-8.430464e-02 8.374101e-02</leafValues></_>
<_><internalNodes>0 -1 245 1.867222e-01</internalNodes><leafValues>6.185237e-02 -1.221939e-01</leafValues></_>
<_><internalNodes>0 -1 246 -6.508661e-03</internalNodes><leafValues>6.434150e-02 -1.014887e-01</leafValues></_>
<_><internalNodes>0 -1 247 3.801866e-02</internalNodes><leafValues>-1.437064e-01 5.157615e-02</leafValues></_>
<_><internalNodes>0 -1 248 1.531940e-01</internalNodes><leafValues>2.389989e-02 -2.545568e-01</leafValues></_>
<_><internalNodes>0 -1 249 -3.424269e-03</internalNodes><leafValues>7.791363e-02 -7.442636e-02</leafValues></_>
<_><internalNodes>0 -1 250 1.332130e-02</internalNodes><leafValues>-2.525174e-02 2.262509e-01</leafValues></_>
<_><internalNodes>0 -1 251 2.833632e-02</internalNodes><leafValues>-9.645608e-02 5.538792e-02</leafValues></_>
<_><internalNodes>0 -1 252 -1.500473e-01</internalNodes><leafValues>-2.311957e-01 2.657171e-02</leafValues></_>
<_><internalNodes>0 -1 253 1.005029e-02</internalNodes><leafValues>-7.567389e-02 7.515151e-02</leafValues></_>
<_><internalNodes>0 -1 254 -8.429555e-03</internalNodes><leafValues>7.300867e-02 -7.657322e-02</leafValues></_>
<_><internalNodes>0 -1 255 -5.606249e-03</internalNodes><leafValues>7.483184e-02 -7.379760e-02</leafValues></_>
<_><internalNodes>0 -1 256 2.786881e-02</internalNodes><leafValues>2.683916e-02 -2.093829e-01</leafValues></_>
<_><internalNodes>0 -1 257 -1.368018e-02</internalNodes><leafValues>2.333355e-02 -2.223809e-01</leafValues></_>
<_><internalNodes>0 -1 258 1.262943e-02</internalNodes><leafValues>-2.696250e-02 2.025549e-01</leafValues></_>
<_><internalNodes>0 -1 259 -1.136001e-02</internalNodes><leafValues>2.148026e-01 -2.317156e-02</leafValues></_>
<_><internalNodes>0 -1 260 6.951224e-03</internalNodes><leafValues>-5.329366e-02 8.406474e-02</leafValues></_>
<_><internalNodes>0 -1 261 3.180851e-02</internalNodes><leafValues>3.858351e-02 -1.299569e-01</leafValues></_>
<_><internalNodes>0 -1 262 9.759638e-03</internalNodes><leafValues>3.878963e-02 -1.179505e-01</leafValues></_>
<_><internalNodes>0 -1 263 -9.550283e-04</internalNodes><leafValues>3.960491e-02 -1.152103e-01</leafValues></_>
<_><internalNodes>0 -1 264 9.503368e-02</internalNodes><leafValues>8.943825e-02 -6.159210e-02</leafValues></_>
<_><internalNodes>0 -1 265 5.867003e-02</internalNodes><leafValues>-1.134726e-01 6.268814e-02</leafValues></_>
<_><internalNodes>0 -1 266 8.431547e-02</internalNodes><leafValues>9.996287e-02 -6.204591e-02</leafValues></_>
<_><internalNodes>0 -1 267 1.642081e-02</internalNodes><leafValues>-1.213379e-01 3.581703e-02</leafValues></_>
<_><internalNodes>0 -1 268 -4.037519e-02</internalNodes><leafValues>5.384871e-02 -7.914519e-02</leafValues></_>
<_><internalNodes>0 -1 269 8.526482e-02</internalNodes><leafValues>2.371574e-02 -2.052086e-01</leafValues></_>
<_><internalNodes>0 -1 270 -7.257590e-03</internalNodes><leafValues>8.720427e-02 -4.987922e-02</leafValues></_>
<_><internalNodes>0 -1 271 -9.323834e-03</internalNodes><leafValues>-2.133894e-01 2.316332e-02</leafValues></_>
<_><internalNodes>0 -1 272 1.901717e-02</internalNodes><leafValues>-3.983325e-02 1.182877e-01</leafValues></_>
<_><internalNodes>0 -1 273 2.203414e-02</internalNodes><leafValues>-6.290020e-02 6.767404e-02</leafValues></_>
<_><internalNodes>0 -1 274 -1.164400e-01</internalNodes><leafValues>-2.129052e-01 1.959881e-02</leafValues></_>
<_><internalNodes>0 -1 275 -7.568097e-02</internalNodes><leafValues>-1.951189e-01 2.108609e-02</leafValues></_>
<_><internalNodes>0 -1 276 -2.764691e-03</internalNodes><leafValues>6.653080e-02 -6.574622e-02</leafValues></_>
<_><internalNodes>0 -1 277 2.955757e-02</internalNodes><leafValues>-6.414089e-02 6.573579e-02</leafValues></_>
<_><internalNodes>0 -1 278 -1.768415e-01</internalNodes><leafValues>-2.126098e-01 2.121346e-02</leafValues></_>
<_><internalNodes>0 -1 279 7.823221e-02</internalNodes><leafValues>2.189000e-02 -1.941618e-01</leafValues></_>
<_><internalNodes>0 -1 280 9.503368e-02</internalNodes><leafValues>7.700624e-02 -5.303619e-02</leafValues></_>
<_><internalNodes>0 -1 281 1.132984e-02</internalNodes><leafValues>-1.957293e-01 2.065512e-02</leafValues></_>
<_><internalNodes>0 -1 282 6.797960e-03</internalNodes><leafValues>-2.433491e-02 1.976410e-01</leafValues></_>
<_><internalNodes>0 -1 283 -1.909794e-02</internalNodes><leafValues>9.486300e-02 -4.872508e-02</leafValues></_>
<_><internalNodes>0 -1 284 -1.243942e-02</internalNodes><leafValues>1.085318e-01 -3.433111e-02</leafValues></_>
<_><internalNodes>0 -1 285 1.978355e-02</internalNodes><leafValues>-2.369453e-02 1.658145e-01</leafValues></_>
<_><internalNodes>0 -1 286 -1.750815e-02</internalNodes><leafValues>-1.833102e-01 2.086697e-02</leafValues></_>
<_><internalNodes>0 -1 287 1.734684e-01</internalNodes><leafValues>2.105117e-02 -1.750590e-01</leafValues></_>
<_><internalNodes>0 -1 288 -7.963817e-02</internalNodes><leafValues>-1.859553e-01 1.947164e-02</leafValues></_>
<_><internalNodes>0 -1 289 2.699742e-02</internalNodes><leafValues>-7.562327e-02 4.661094e-02</leafValues></_>
<_><internalNodes>0 -1 290 1.219810e-02</internalNodes><leafValues>-1.046249e-01 3.487785e-02</leafValues></_>
<_><internalNodes>0 -1 291 -5.047223e-02</internalNodes><leafValues>3.635908e-02 -1.159893e-01</leafValues></_>
<_><internalNodes>0 -1 292 -8.430802e-03</internalNodes><leafValues>1.827239e-01 -2.042948e-02</leafValues></_>
<_><internalNodes>0 -1 293 3.557234e-02</internalNodes><leafValues>-4.411416e-02 8.001780e-02</leafValues></_>
<_><internalNodes>0 -1 294 -6.396352e-02</internalNodes><leafValues>-2.020008e-01 1.895781e-02</leafValues></_>
<_><internalNodes>0 -1 295 2.593175e-02</internalNodes><leafValues>-2.210425e-02 1.701492e-01</leafValues></_>
<_><internalNodes>0 -1 296 -1.566674e-02</internalNodes><leafValues>-9.534891e-02 3.534646e-02</leafValues></_>
<_><internalNodes>0 -1 297 -4.842634e-03</internalNodes><leafValues>9.994355e-02 -3.340422e-02</leafValues></_>
<_><internalNodes>0 -1 298 -1.704807e-04</internalNodes><leafValues>-8.076180e-02 4.618423e-02</leafValues></_>
<_><internalNodes>0 -1 299 2.914256e-03</internalNodes><leafValues>-3.344825e-02 9.618053e-02</leafValues></_>
<_><internalNodes>0 -1 300 3.886039e-02</internalNodes><leafValues>1.815628e-02 -1.654609e-01</leafValues></_>
<_><internalNodes>0 -1 301 2.513912e-02</internalNodes><leafValues>-1.102565e-01 3.082036e-02</leafValues></_>
<_><internalNodes>0 -1 302 -1.287634e-02</internalNodes><leafValues>1.932035e-01 -2.144618e-02</leafValues></_>
<_><internalNodes>0 -1 303 5.721683e-02</internalNodes><leafValues>1.933213e-02 -1.667562e-01</leafValues></_>
<_><internalNodes>0 -1 304 -6.337126e-02</internalNodes><leafValues>4.544632e-02 -6.587181e-02</leafValues></_>
<_><internalNodes>0 -1 305 -8.728131e-02</internalNodes><leafValues>-4.772022e-02 8.143356e-02</leafValues></_>
<_><internalNodes>0 -1 306 -9.327176e-03</internalNodes><leafValues>6.653240e-02 -6.339710e-02</leafValues></_>
<_><internalNodes>0 -1 307 -8.975365e-03</internalNodes><leafValues>8.548499e-02 -5.336780e-02</leafValues></_>
<_><internalNodes>0 -1 308 -6.809581e-02</internalNodes><leafValues>4.495478e-02 -7.094529e-02</leafValues></_>
<_><internalNodes>0 -1 309 -6.850638e-02</internalNodes><leafValues>-5.114148e-02 8.066680e-02</leafValues></_>
<_><internalNodes>0 -1 310 -1.238286e-02</internalNodes><leafValues>8.660025e-02 -4.729585e-02</leafValues></_>
<_><internalNodes>0 -1 311 8.694032e-02</internalNodes><leafValues>-2.167433e-02 1.684304e-01</leafValues></_>
<_><internalNodes>0 -1 312 -6.478771e-03</internalNodes><leafValues>4.589745e-02 -7.278096e-02</leafValues></_>
<_><internalNodes>0 -1 313 -2.740192e-02</internalNodes><leafValues>-4.203223e-02 7.824939e-02</leafValues></_>
<_><internalNodes>0 -1 314 -1.020665e-02</internalNodes><leafValues>7.585090e-02 -5.011673e-02</leafValues></_>
<_><internalNodes>0 -1 315 5.848736e-03</internalNodes><leafValues>-2.063949e-02 1.706230e-01</leafValues></_>
<_><internalNodes>0 -1 316 -1.176654e-02</internalNodes><leafValues>5.997177e-02 -5.528611e-02</leafValues></_>
<_><internalNodes>0 -1 317 8.964113e-03</internalNodes><leafValues>-5.990583e-02 5.883435e-02</leafValues></_>
<_><internalNodes>0 -1 318 -1.609428e-01</internalNodes><leafValues>-1.800463e-01 1.743587e-02</leafValues></_>
<_><internalNodes>0 -1 319 -5.917643e-03</internalNodes><leafValues>-9.962868e-02 3.042632e-02</leafValues></_>
<_><internalNodes>0 -1 320 8.076850e-03</internalNodes><leafValues>-1.710743e-01 1.771158e-02</leafValues></_>
<_><internalNodes>0 -1 321 -8.076034e-02</internalNodes><leafValues>4.734192e-02 -7.539249e-02</leafValues></_>
<_><internalNodes>0 -1 322 3.809971e-03</internalNodes><leafValues>-1.038267e-01 3.117026e-02</leafValues></_>
<_><internalNodes>0 -1 323 -1.758600e-02</internalNodes><leafValues>1.694228e-01 -1.941103e-02</leafValues></_>
<_><internalNodes>0 -1 324 -2.329438e-03</internalNodes><leafValues>7.221721e-02 -4.197282e-02</leafValues></_>
<_><internalNodes>0 -1 325 3.073826e-01</internalNodes><leafValues>1.841006e-02 -1.565942e-01</leafValues></_>
<_><internalNodes>0 -1 326 1.107416e-02</internalNodes><leafValues>1.768276e-02 -1.487823e-01</leafValues></_>
<_><internalNodes>0 -1 327 4.784992e-02</internalNodes><leafValues>1.625502e-02 -1.618853e-01</leafValues></_>
<_><internalNodes>0 -1 328 3.198774e-02</internalNodes><leafValues>1.625630e-02 -1.625996e-01</leafValues></_>
<_><internalNodes>0 -1 329 -1.715819e-01</internalNodes><leafValues>-1.575865e-01 1.676155e-02</leafValues></_>
<_><internalNodes>0 -1 330 1.419277e-01</internalNodes><leafValues>1.765780e-02 -1.517168e-01</leafValues></_>
<_><internalNodes>0 -1 331 -5.231687e-02</internalNodes><leafValues>-1.544924e-01 1.828933e-02</leafValues></_>
<_><internalNodes>0 -1 332 -6.850638e-02</internalNodes><leafValues>-4.444619e-02 7.001041e-02</leafValues></_>
<_><internalNodes>0 -1 333 2.891876e-02</internalNodes><leafValues>1.848079e-02 -1.579579e-01</leafValues></_>
<_><internalNodes>0 -1 334 1.160396e-01</internalNodes><leafValues>-4.008257e-02 7.184860e-02</leafValues></_>
<_><internalNodes>0 -1 335 -7.062666e-03</internalNodes><leafValues>5.390744e-02 -5.199297e-02</leafValues></_>
<_><internalNodes>0 -1 336 9.466913e-02</internalNodes><leafValues>1.934250e-02 -1.425651e-01</leafValues></_>
<_><internalNodes>0 -1 337 4.382567e-03</internalNodes><leafValues>4.321194e-02 -7.581700e-02</leafValues></_>
<_><internalNodes>0 -1 338 -3.885648e-02</internalNodes><leafValues>-6.613443e-02 4.108709e-02</leafValues></_>
<_><internalNodes>0 -1 339 -1.275071e-02</internalNodes><leafValues>1.568716e-01 -1.639040e-02</leafValues></_>
<_><internalNodes>0 -1 340 1.942751e-02</internalNodes><leafValues>-5.148295e-02 5.511281e-02</leafValues></_>
<_><internalNodes>0 -1 341 -1.235049e-02</internalNodes><leafValues>9.857000e-02 -3.105910e-02</leafValues></_>
<_><internalNodes>0 -1 342 -2.663611e-02</internalNodes><leafValues>1.716895e-01 -1.987310e-02</leafValues></_>
<_><internalNodes>0 -1 343 -2.981585e-02</internalNodes><leafValues>-1.636201e-01 1.670278e-02</leafValues></_>
<_><internalNodes>0 -1 344 0.000000e+00</internalNodes><leafValues>5.277061e-02 -4.849441e-02</leafValues></_>
<_><internalNodes>0 -1 345 -3.851961e-03</internalNodes><leafValues>6.317416e-02 -3.936325e-02</leafValues></_>
<_><internalNodes>0 -1 346 1.466281e-02</internalNodes><leafValues>-6.807290e-02 4.132767e-02</leafValues></_>
<_><internalNodes>0 -1 347 -2.156708e-03</internalNodes><leafValues>5.006224e-02 -5.184288e-02</leafValues></_>
<_><internalNodes>0 -1 348 -5.634561e-02</internalNodes><leafValues>-1.412581e-01 1.589429e-02</leafValues></_>
<_><internalNodes>0 -1 349 1.497174e-02</internalNodes><leafValues>6.811585e-02 -4.201623e-02</leafValues></_>
</weakClassifiers></_>
</stages>
<features>
<_><rects><_>2 14 16 6 -1.</_><_>2 17 16 3 2.</_></rects></_>
<_><rects><_>3 0 15 6 -1.</_><_>3 3 15 3 2.</_></rects></_>
<_><rects><_>14 2 6 12 -1.</_><_>17 2 3 12 2.</_></rects></_>
<_><rects><_>0 6 6 12 -1.</_><_>3 6 3 12 2.</_></rects></_>
<_><rects><_>2 2 4 15 -1.</_><_>2 7 4 5 3.</_></rects></_>
<_><rects><_>8 15 10 2 -1.</_><_>13 15 5 2 2.</_></rects></_>
<_><rects><_>0 3 18 3 -1.</_><_>6 3 6 3 3.</_></rects></_>
<_><rects><_>11 7 9 8 -1.</_><_>14 7 3 8 3.</_></rects></_>
<_><rects><_>1 14 10 4 -1.</_><_>6 14 5 4 2.</_></rects></_>
<_><rects><_>14 10 6 8 -1.</_><_>14 14 6 4 2.</_></rects></_>
<_><rects><_>0 4 6 11 -1.</_><_>3 4 3 11 2.</_></rects></_>
<_><rects><_>12 2 8 5 -1.</_><_>16 2 4 5 2.</_></rects></_>
<_><rects><_>3 14 12 6 -1.</_><_>3 17 12 3 2.</_></rects></_>
<_><rects><_>4 0 14 6 -1.</_><_>4 3 14 3 2.</_></rects></_>
<_><rects><_>2 2 3 10 -1.</_><_>2 7 3 5 2.</_></rects></_>
<_><rects><_>8 8 12 12 -1.</_><_>12 12 4 4 9.</_></rects></_>
<_><rects><_>2 6 18 8 -1.</_><_>11 6 9 8 2.</_></rects></_>
<_><rects><_>7 3 6 2 -1.</_><_>7 4 6 1 2.</_></rects></_>
<_><rects><_>2 1 16 10 -1.</_><_>10 1 8 10 2.</_></rects></_>
<_><rects><_>15 3 3 8 -1.</_><_>15 7 3 4 2.</_></rects></_>
<_><rects><_>13 1 5 8 -1.</_><_>13 5 5 4 2.</_></rects></_>
<_><rects><_>0 7 6 11 -1.</_><_>3 7 3 11 2.</_></rects></_>
<_><rects><_>8 14 8 6 -1.</_><_>8 17 8 3 2.</_></rects></_>
<_><rects><_>14 3 6 14 -1.</_><_>17 3 3 14 2.</_></rects></_>
<_><rects><_>5 0 5 6 -1.</_><_>5 3 5 3 2.</_></rects></_>
<_><rects><_>2 8 3 10 -1.</_><_>2 13 3 5 2.</_></rects></_>
<_><rects><_>9 15 8 3 -1.</_><_>13 15 4 3 2.</_></rects></_>
<_><rects><_>0 0 12 5 -1.</_><_>6 0 6 5 2.</_></rects></_>
<_><rects><_>11 3 6 3 -1.</_><_>14 3 3 3 2.</_></rects></_>
<_><rects><_>1 13 8 6 -1.</_><_>1 16 8 3 2.</_></rects></_>
<_><rects><_>13 7 4 6 -1.</_><_>15 7 2 6 2.</_></rects></_>
<_><rects><_>8 12 12 4 -1.</_><_>12 12 4 4 3.</_></rects></_>
<_><rects><_>2 4 4 11 -1.</_><_>4 4 2 11 2.</_></rects></_>
<_><rects><_>9 0 6 4 -1.</_><_>9 2 6 2 2.</_></rects></_>
<_><rects><_>6 3 10 2 -1.</_><_>6 4 10 1 2.</_></rects></_>
<_><rects><_>5 2 9 18 -1.</_><_>5 11 9 9 2.</_></rects></_>
<_><rects><_>2 5 15 10 -1.</_><_>2 10 15 5 2.</_></rects></_>
<_><rects><_>6 0 10 20 -1.</_><_>11 0 5 20 2.</_></rects></_>
<_><rects><_>1 3 3 10 -1.</_><_>1 8 3 5 2.</_></rects></_>
<_><rects><_>6 1 7 3 -1.</_><_>6 2 7 1 3.</_></rects></_>
<_><rects><_>6 1 7 3 -1.</_><_>6 2 7 1 3.</_></rects></_>
<_><rects><_>12 11 7 8 -1.</_><_>12 15 7 4 2.</_></rects></_>
<_><rects><_>0 16 9 4 -1.</_><_>3 16 3 4 3.</_></rects></_>
<_><rects><_>5 18 11 2 -1.</_><_>5 19 11 1 2.</_></rects></_>
<_><rects><_>1 12 14 8 -1.</_><_>8 12 7 8 2.</_></rects></_>
<_><rects><_>6 12 3 6 -1.</_><_>6 14 3 2 3.</_></rects></_>
<_><rects><_>4 3 16 6 -1.</_><_>12 3 8 6 2.</_></rects></_>
<_><rects><_>7 2 5 12 -1.</_><_>7 6 5 4 3.</_></rects></_>
<_><rects><_>0 7 20 7 -1.</_><_>10 7 10 7 2.</_></rects></_>
<_><rects><_>5 8 9 3 -1.</_><_>8 8 3 3 3.</_></rects></_>
<_><rects><_>14 2 4 18 -1.</_><_>14 8 4 6 3.</_></rects></_>
<_><rects><_>1 4 4 13 -1.</_><_>3 4 2 13 2.</_></rects></_>
<_><rects><_>12 2 8 14 -1.</_><_>16 2 4 14 2.</_></rects></_>
<_><rects><_>1 3 12 2 -1.</_><_>7 3 6 2 2.</_></rects></_>
<_><rects><_>7 11 6 9 -1.</_><_>7 14 6 3 3.</_></rects></_>
<_><rects><_>0 0 16 6 -1.</_><_>0 3 16 3 2.</_></rects></_>
<_><rects><_>1 13 8 5 -1.</_><_>5 13 4 5 2.</_></rects></_>
<_><rects><_>15 3 4 15 -1.</_><_>17 3 2 15 2.</_></rects></_>
<_><rects><_>3 12 4 8 -1.</_><_>3 16 4 4 2.</_></rects></_>
<_><rects><_>1 1 5 8 -1.</_><_>1 5 5 4 2.</_></rects></_>
<_><rects><_>9 15 8 4 -1.</_><_>13 15 4 4 2.</_></rects></_>
<_><rects><_>16 4 3 6 -1.</_><_>16 7 3 3 2.</_></rects></_>
<_><rects><_>4 3 15 14 -1.</_><_>4 10 15 7 2.</_></rects></_>
<_><rects><_>4 2 1 18 -1.</_><_>4 8 1 6 3.</_></rects></_>
<_><rects><_>12 1 8 6 -1.</_><_>12 4 8 3 2.</_></rects></_>
<_><rects><_>7 10 12 9 -1.</_><_>11 13 4 3 9.</_></rects></_>
<_><rects><_>4 1 12 13 -1.</_><_>10 1 6 13 2.</_></rects></_>
<_><rects><_>0 19 18 1 -1.</_><_>6 19 6 1 3.</_></rects></_>
<_><rects><_>0 4 7 12 -1.</_><_>0 10 7 6 2.</_></rects></_>
<_><rects><_>3 10 16 10 -1.</_><_>11 10 8 10 2.</_></rects></_>
<_><rects><_>0 8 6 7 -1.</_><_>2 8 2 7 3.</_></rects></_>
<_><rects><_>14 4 6 11 -1.</_><_>17 4 3 11 2.</_></rects></_>
<_><rects><_>2 6 4 8 -1.</_><_>4 6 2 8 2.</_></rects></_>
<_><rects><_>6 16 7 3 -1.</_><_>6 17 7 1 3.</_></rects></_>
<_><rects><_>14 2 4 18 -1.</_><_>14 8 4 6 3.</_></rects></_>
<_><rects><_>14 2 4 18 -1.</_><_>14 8 4 6 3.</_></rects></_>
<_><rects><_>6 16 7 3 -1.</_><_>6 17 7 1 3.</_></rects></_>
<_><rects><_>1 8 3 8 -1.</_><_>1 12 3 4 2.</_></rects></_>
<_><rects><_>4 1 9 6 -1.</_><_>4 3 9 2 3.</_></rects></_>
<_><rects><_>7 2 13 16 -1.</_><_>7 10 13 8 2.</_></rects></_>
<_><rects><_>13 6 3 6 -1.</_><_>13 9 3 3 2.</_></rects></_>
<_><rects><_>15 7 3 7 -1.</_><_>16 7 1 7 3.</_></rects></_>
<_><rects><_>16 1 4 12 -1.</_><_>18 1 2 12 2.</_></rects></_>
<_><rects><_>17 0 2 8 -1.</_><_>17 4 2 4 2.</_></rects></_>
<_><rects><_>5 1 13 6 -1.</_><_>5 4 13 3 2.</_></rects></_>
<_><rects><_>6 3 7 2 -1.</_><_>6 4 7 1 2.</_></rects></_>
<_><rects><_>0 0 2 16 -1.</_><_>0 8 2 8 2.</_></rects></_>
<_><rects><_>17 11 3 9 -1.</_><_>17 14 3 3 3.</_></rects></_>
<_><rects><_>7 11 6 9 -1.</_><_>7 14 6 3 3.</_></rects></_>
<_><rects><_>9 13 5 6 -1.</_><_>9 15 5 2 3.</_></rects></_>
<_><rects><_>1 4 2 8 -1.</_><_>1 8 2 4 2.</_></rects></_>
<_><rects><_>6 15 12 2 -1.</_><_>6 16 12 1 2.</_></rects></_>
<_><rects><_>9 18 10 2 -1.</_><_>9 19 10 1 2.</_></rects></_>
<_><rects><_>17 4 2 15 -1.</_><_>17 9 2 5 3.</_></rects></_>
<_><rects><_>13 1 4 6 -1.</_><_>15 1 2 6 2.</_></rects></_>
<_><rects><_>10 8 4 4 -1.</_><_>12 8 2 4 2.</_></rects></_>
<_><rects><_>4 11 13 8 -1.</_><_>4 15 13 4 2.</_></rects></_>
<_><rects><_>5 1 8 3 -1.</_><_>5 2 8 1 3.</_></rects></_>
<_><rects><_>3 2 11 6 -1.</_><_>3 5 11 3 2.</_></rects></_>
<_><rects><_>2 14 10 6 -1.</_><_>2 16 10 2 3.</_></rects></_>
<_><rects><_>6 3 5 9 -1.</_><_>6 6 5 3 3.</_></rects></_>
<_><rects><_>1 18 17 2 -1.</_><_>1 19 17 1 2.</_></rects></_>
<_><rects><_>6 17 6 3 -1.</_><_>6 18 6 1 3.</_></rects></_>
<_><rects><_>5 1 8 2 -1.</_><_>5 2 8 1 2.</_></rects></_>
<_><rects><_>0 1 18 1 -1.</_><_>6 1 6 1 3.</_></rects></_>
<_><rects><_>0 3 6 9 -1.</_><_>3 3 3 9 2.</_></rects></_>
<_><rects><_>16 0 3 6 -1.</_><_>16 2 3 2 3.</_></rects></_>
<_><rects><_>0 2 16 4 -1.</_><_>0 4 16 2 2.</_></rects></_>
<_><rects><_>4 2 11 3 -1.</_><_>4 3 11 1 3.</_></rects></_>
<_><rects><_>3 4 6 12 -1.</_><_>3 10 6 6 2.</_></rects></_>
<_><rects><_>1 2 18 3 -1.</_><_>7 2 6 3 3.</_></rects></_>
<_><rects><_>11 14 8 3 -1.</_><_>15 14 4 3 2.</_></rects></_>
<_><rects><_>1 3 6 12 -1.</_><_>4 3 3 12 2.</_></rects></_>
<_><rects><_>11 1 9 15 -1.</_><_>14 6 3 5 9.</_></rects></_>
<_><rects><_>1 11 5 8 -1.</_><_>1 15 5 4 2.</_></rects></_>
<_><rects><_>4 0 11 6 -1.</_><_>4 3 11 3 2.</_></rects></_>
<_><rects><_>11 14 5 6 -1.</_><_>11 17 5 3 2.</_></rects></_>
<_><rects><_>3 1 1 18 -1.</_><_>3 7 1 6 3.</_></rects></_>
<_><rects><_>15 2 2 18 -1.</_><_>15 8 2 6 3.</_></rects></_>
<_><rects><_>0 2 6 13 -1.</_><_>3 2 3 13 2.</_></rects></_>
<_><rects><_>4 1 9 16 -1.</_><_>4 9 9 8 2.</_></rects></_>
<_><rects><_>7 14 2 6 -1.</_><_>7 17 2 3 2.</_></rects></_>
<_><rects><_>17 5 2 6 -1.</_><_>18 5 1 6 2.</_></rects></_>
<_><rects><_>13 3 4 4 -1.</_><_>15 3 2 4 2.</_></rects></_>
<_><rects><_>1 9 18 6 -1.</_><_>10 9 9 6 2.</_></rects></_>
<_><rects><_>2 4 16 12 -1.</_><_>2 10 16 6 2.</_></rects></_>
<_><rects><_>1 5 4 6 -1.</_><_>1 8 4 3 2.</_></rects></_>
<_><rects><_>7 16 9 4 -1.</_><_>7 18 9 2 2.</_></rects></_>
<_><rects><_>12 1 8 14 -1.</_><_>16 1 4 14 2.</_></rects></_>
<_><rects><_>0 8 2 12 -1.</_><_>0 12 2 4 3.</_></rects></_>
<_><rects><_>10 7 10 12 -1.</_><_>10 13 10 6 2.</_></rects></_>
<_><rects><_>2 3 4 9 -1.</_><_>2 6 4 3 3.</_></rects></_>
<_><rects><_>5 15 10 2 -1.</_><_>5 16 10 1 2.</_></rects></_>
<_><rects><_>18 6 2 6 -1.</_><_>19 6 1 6 2.</_></rects></_>
<_><rects><_>7 14 6 6 -1.</_><_>7 16 6 2 3.</_></rects></_>
<_><rects><_>9 1 8 9 -1.</_><_>9 4 8 3 3.</_></rects></_>
<_><rects><_>8 15 8 4 -1.</_><_>12 15 4 4 2.</_></rects></_>
<_><rects><_>2 5 4 11 -1.</_><_>4 5 2 11 2.</_></rects></_>
<_><rects><_>1 7 2 12 -1.</_><_>2 7 1 12 2.</_></rects></_>
<_><rects><_>0 0 9 16 -1.</_><_>0 8 9 8 2.</_></rects></_>
<_><rects><_>0 9 8 6 -1.</_><_>0 12 8 3 2.</_></rects></_>
<_><rects><_>3 7 16 4 -1.</_><_>11 7 8 4 2.</_></rects></_>
<_><rects><_>0 16 8 3 -1.</_><_>4 16 4 3 2.</_></rects></_>
<_><rects><_>4 1 12 10 -1.</_><_>10 1 6 10 2.</_></rects></_>
<_><rects><_>2 7 8 4 -1.</_><_>6 7 4 4 2.</_></rects></_>
<_><rects><_>6 8 9 3 -1.</_><_>9 8 3 3 3.</_></rects></_>
<_><rects><_>15 8 5 6 -1.</_><_>15 11 5 3 2.</_></rects></_>
<_><rects><_>15 3 4 15 -1.</_><_>15 8 4 5 3.</_></rects></_>
<_><rects><_>17 10 2 8 -1.</_><_>17 14 2 4 2.</_></rects></_>
<_><rects><_>10 0 10 6 -1.</_><_>15 0 5 6 2.</_></rects></_>
<_><rects><_>4 0 7 2 -1.</_><_>4 1 7 1 2.</_></rects></_>
<_><rects><_>4 16 8 3 -1.</_><_>4 17 8 1 3.</_></rects></_>
<_><rects><_>7 16 8 2 -1.</_><_>7 17 8 1 2.</_></rects></_>
<_><rects><_>4 13 4 5 -1.</_><_>6 13 2 5 2.</_></rects></_>
<_><rects><_>0 0 8 8 -1.</_><_>4 0 4 8 2.</_></rects></_>
<_><rects><_>7 1 7 6 -1.</_><_>7 3 7 2 3.</_></rects></_>
<_><rects><_>1 2 18 3 -1.</_><_>7 2 6 3 3.</_></rects></_>
<_><rects><_>1 2 18 3 -1.</_><_>7 2 6 3 3.</_></rects></_>
<_><rects><_>17 0 3 4 -1.</_><_>17 2 3 2 2.</_></rects></_>
<_><rects><_>17 10 2 6 -1.</_><_>17 13 2 3 2.</_></rects></_>
<_><rects><_>15 0 2 15 -1.</_><_>16 0 1 15 2.</_></rects></_>
<_><rects><_>11 14 8 3 -1.</_><_>15 14 4 3 2.</_></rects></_>
<_><rects><_>16 8 4 8 -1.</_><_>18 8 2 8 2.</_></rects></_>
<_><rects><_>11 1 9 15 -1.</_><_>14 6 3 5 9.</_></rects></_>
<_><rects><_>15 9 4 5 -1.</_><_>17 9 2 5 2.</_></rects></_>
<_><rects><_>18 6 2 6 -1.</_><_>19 6 1 6 2.</_></rects></_>
<_><rects><_>17 5 3 8 -1.</_><_>18 5 1 8 3.</_></rects></_>
<_><rects><_>13 3 5 4 -1.</_><_>13 5 5 2 2.</_></rects></_>
<_><rects><_>0 0 3 4 -1.</_><_>0 2 3 2 2.</_></rects></_>
<_><rects><_>12 1 7 14 -1.</_><_>12 8 7 7 2.</_></rects></_>
<_><rects><_>0 10 20 9 -1.</_><_>0 13 20 3 3.</_></rects></_>
<_><rects><_>11 14 9 4 -1.</_><_>11 16 9 2 2.</_></rects></_>
<_><rects><_>10 4 8 11 -1.</_><_>14 4 4 11 2.</_></rects></_>
<_><rects><_>6 0 12 10 -1.</_><_>12 0 6 10 2.</_></rects></_>
<_><rects><_>1 7 11 8 -1.</_><_>1 11 11 4 2.</_></rects></_>
<_><rects><_>4 10 6 3 -1.</_><_>6 10 2 3 3.</_></rects></_>
<_><rects><_>0 8 12 11 -1.</_><_>6 8 6 11 2.</_></rects></_>
<_><rects><_>0 7 6 9 -1.</_><_>2 7 2 9 3.</_></rects></_>
<_><rects><_>1 11 5 8 -1.</_><_>1 15 5 4 2.</_></rects></_>
<_><rects><_>1 11 5 8 -1.</_><_>1 15 5 4 2.</_></rects></_>
<_><rects><_>7 8 5 9 -1.</_><_>7 11 5 3 3.</_></rects></_>
<_><rects><_>16 1 2 6 -1.</_><_>16 4 2 3 2.</_></rects></_>
<_><rects><_>2 0 17 6 -1.</_><_>2 3 17 3 2.</_></rects></_>
<_><rects><_>0 1 10 6 -1.</_><_>0 4 10 3 2.</_></rects></_>
<_><rects><_>5 0 10 6 -1.</_><_>5 2 10 2 3.</_></rects></_>
<_><rects><_>4 1 13 2 -1.</_><_>4 2 13 1 2.</_></rects></_>
<_><rects><_>0 8 2 12 -1.</_><_>0 12 2 4 3.</_></rects></_>
<_><rects><_>2 1 18 9 -1.</_><_>8 4 6 3 9.</_></rects></_>
<_><rects><_>0 3 20 4 -1.</_><_>0 5 20 2 2.</_></rects></_>
<_><rects><_>11 10 8 10 -1.</_><_>15 10 4 10 2.</_></rects></_>
<_><rects><_>11 12 6 5 -1.</_><_>13 12 2 5 3.</_></rects></_>
<_><rects><_>2 14 13 4 -1.</_><_>2 16 13 2 2.</_></rects></_>
<_><rects><_>17 8 2 7 -1.</_><_>18 8 1 7 2.</_></rects></_>
<_><rects><_>2 7 6 10 -1.</_><_>4 7 2 10 3.</_></rects></_>
<_><rects><_>1 11 5 8 -1.</_><_>1 15 5 4 2.</_></rects></_>
<_><rects><_>1 3 6 12 -1.</_><_>4 3 3 12 2.</_></rects></_>
<_><rects><_>15 2 2 18 -1.</_><_>15 8 2 6 3.</_></rects></_>
<_><rects><_>16 5 2 13 -1.</_><_>17 5 1 13 2.</_></rects></_>
<_><rects><_>2 10 14 8 -1.</_><_>2 14 14 4 2.</_></rects></_>
<_><rects><_>3 16 11 4 -1.</_><_>3 18 11 2 2.</_></rects></_>
<_><rects><_>11 14 5 6 -1.</_><_>11 17 5 3 2.</_></rects></_>
<_><rects><_>14 5 3 15 -1.</_><_>14 10 3 5 3.</_></rects></_>
<_><rects><_>16 6 2 9 -1.</_><_>17 6 1 9 2.</_></rects></_>
<_><rects><_>0 0 3 12 -1.</_><_>0 4 3 4 3.</_></rects></_>
<_><rects><_>2 4 9 12 -1.</_><_>5 4 3 12 3.</_></rects></_>
<_><rects><_>3 5 5 6 -1.</_><_>3 8 5 3 2.</_></rects></_>
<_><rects><_>13 4 6 6 -1.</_><_>13 7 6 3 2.</_></rects></_>
<_><rects><_>3 2 9 3 -1.</_><_>3 3 9 1 3.</_></rects></_>
<_><rects><_>1 7 4 13 -1.</_><_>3 7 2 13 2.</_></rects></_>
<_><rects><_>1 4 9 15 -1.</_><_>4 4 3 15 3.</_></rects></_>
<_><rects><_>14 3 6 10 -1.</_><_>17 3 3 10 2.</_></rects></_>
<_><rects><_>2 1 4 18 -1.</_><_>2 7 4 6 3.</_></rects></_>
<_><rects><_>2 14 13 6 -1.</_><_>2 17 13 3 2.</_></rects></_>
<_><rects><_>5 0 12 6 -1.</_><_>5 3 12 3 2.</_></rects></_>
<_><rects><_>1 3 6 15 -1.</_><_>4 3 3 15 2.</_></rects></_>
<_><rects><_>8 15 10 5 -1.</_><_>13 15 5 5 2.</_></rects></_>
<_><rects><_>15 2 2 12 -1.</_><_>15 8 2 6 2.</_></rects></_>
<_><rects><_>2 14 10 4 -1.</_><_>7 14 5 4 2.</_></rects></_>
<_><rects><_>1 2 18 4 -1.</_><_>7 2 6 4 3.</_></rects></_>
<_><rects><_>15 6 3 14 -1.</_><_>15 13 3 7 2.</_></rects></_>
<_><rects><_>1 2 4 10 -1.</_><_>3 2 2 10 2.</_></rects></_>
<_><rects><_>6 3 3 8 -1.</_><_>6 7 3 4 2.</_></rects></_>
<_><rects><_>10 11 9 6 -1.</_><_>13 13 3 2 9.</_></rects></_>
<_><rects><_>15 3 3 4 -1.</_><_>15 5 3 2 2.</_></rects></_>
<_><rects><_>7 1 7 3 -1.</_><_>7 2 7 1 3.</_></rects></_>
<_><rects><_>2 14 4 4 -1.</_><_>4 14 2 4 2.</_></rects></_>
<_><rects><_>0 1 1 18 -1.</_><_>0 7 1 6 3.</_></rects></_>
<_><rects><_>3 13 14 6 -1.</_><_>3 16 14 3 2.</_></rects></_>
<_><rects><_>4 9 12 8 -1.</_><_>10 9 6 8 2.</_></rects></_>
<_><rects><_>2 8 18 8 -1.</_><_>11 8 9 8 2.</_></rects></_>
<_><rects><_>5 0 12 6 -1.</_><_>5 3 12 3 2.</_></rects></_>
<_><rects><_>18 0 2 10 -1.</_><_>18 5 2 5 2.</_></rects></_>
<_><rects><_>5 5 10 12 -1.</_><_>5 11 10 6 2.</_></rects></_>
<_><rects><_>0 4 17 12 -1.</_><_>0 10 17 6 2.</_></rects></_>
<_><rects><_>7 2 8 3 -1.</_><_>7 3 8 1 3.</_></rects></_>
<_><rects><_>7 0 7 6 -1.</_><_>7 2 7 2 3.</_></rects></_>
<_><rects><_>12 5 6 2 -1.</_><_>15 5 3 2 2.</_></rects></_>
<_><rects><_>16 6 2 6 -1.</_><_>17 6 1 6 2.</_></rects></_>
<_><rects><_>5 0 12 10 -1.</_><_>11 0 6 10 2.</_></rects></_>
<_><rects><_>2 1 4 18 -1.</_><_>2 7 4 6 3.</_></rects></_>
<_><rects><_>1 4 4 6 -1.</_><_>1 7 4 3 2.</_></rects></_>
<_><rects><_>4 2 10 14 -1.</_><_>9 2 5 14 2.</_></rects></_>
<_><rects><_>3 1 15 18 -1.</_><_>3 7 15 6 3.</_></rects></_>
<_><rects><_>6 16 5 4 -1.</_><_>6 18 5 2 2.</_></rects></_>
<_><rects><_>17 16 3 4 -1.</_><_>17 18 3 2 2.</_></rects></_>
<_><rects><_>1 12 18 8 -1.</_><_>7 12 6 8 3.</_></rects></_>
<_><rects><_>10 1 6 3 -1.</_><_>13 1 3 3 2.</_></rects></_>
<_><rects><_>0 9 16 8 -1.</_><_>8 9 8 8 2.</_></rects></_>
<_><rects><_>0 0 10 8 -1.</_><_>5 0 5 8 2.</_></rects></_>
<_><rects><_>1 14 3 6 -1.</_><_>1 16 3 2 3.</_></rects></_>
<_><rects><_>16 12 3 8 -1.</_><_>16 16 3 4 2.</_></rects></_>
<_><rects><_>3 9 6 9 -1.</_><_>5 12 2 3 9.</_></rects></_>
<_><rects><_>0 10 8 10 -1.</_><_>0 15 8 5 2.</_></rects></_>
<_><rects><_>3 2 3 4 -1.</_><_>3 4 3 2 2.</_></rects></_>
<_><rects><_>5 17 14 2 -1.</_><_>5 18 14 1 2.</_></rects></_>
<_><rects><_>4 15 6 2 -1.</_><_>4 16 6 1 2.</_></rects></_>
<_><rects><_>9 8 6 5 -1.</_><_>12 8 3 5 2.</_></rects></_>
<_><rects><_>14 3 6 10 -1.</_><_>17 3 3 10 2.</_></rects></_>
<_><rects><_>14 10 4 4 -1.</_><_>16 10 2 4 2.</_></rects></_>
<_><rects><_>4 0 13 2 -1.</_><_>4 1 13 1 2.</_></rects></_>
<_><rects><_>0 4 2 10 -1.</_><_>1 4 1 10 2.</_></rects></_>
<_><rects><_>1 3 2 12 -1.</_><_>1 7 2 4 3.</_></rects></_>
<_><rects><_>9 4 4 6 -1.</_><_>9 6 4 2 3.</_></rects></_>
<_><rects><_>1 9 4 6 -1.</_><_>1 12 4 3 2.</_></rects></_>
<_><rects><_>2 1 4 18 -1.</_><_>2 7 4 6 3.</_></rects></_>
<_><rects><_>2 0 5 14 -1.</_><_>2 7 5 7 2.</_></rects></_>
<_><rects><_>5 0 12 6 -1.</_><_>5 3 12 3 2.</_></rects></_>
<_><rects><_>3 1 5 6 -1.</_><_>3 4 5 3 2.</_></rects></_>
<_><rects><_>6 5 10 14 -1.</_><_>6 12 10 7 2.</_></rects></_>
<_><rects><_>9 1 5 12 -1.</_><_>9 7 5 6 2.</_></rects></_>
<_><rects><_>14 16 6 4 -1.</_><_>16 16 2 4 3.</_></rects></_>
<_><rects><_>3 15 12 4 -1.</_><_>7 15 4 4 3.</_></rects></_>
<_><rects><_>2 7 3 11 -1.</_><_>3 7 1 11 3.</_></rects></_>
<_><rects><_>11 3 7 6 -1.</_><_>11 6 7 3 2.</_></rects></_>
<_><rects><_>12 7 5 12 -1.</_><_>12 13 5 6 2.</_></rects></_>
<_><rects><_>15 12 5 8 -1.</_><_>15 16 5 4 2.</_></rects></_>
<_><rects><_>18 3 2 9 -1.</_><_>19 3 1 9 2.</_></rects></_>
<_><rects><_>12 6 6 8 -1.</_><_>14 6 2 8 3.</_></rects></_>
<_><rects><_>13 3 6 17 -1.</_><_>16 3 3 17 2.</_></rects></_>
<_><rects><_>2 7 12 6 -1.</_><_>6 7 4 6 3.</_></rects></_>
<_><rects><_>2 1 4 18 -1.</_><_>2 7 4 6 3.</_></rects></_>
<_><rects><_>3 8 14 12 -1.</_><_>3 12 14 4 3.</_></rects></_>
<_><rects><_>6 16 7 2 -1.</_><_>6 17 7 1 2.</_></rects></_>
<_><rects><_>4 7 2 10 -1.</_><_>4 12 2 5 2.</_></rects></_>
<_><rects><_>9 16 6 3 -1.</_><_>9 17 6 1 3.</_></rects></_>
<_><rects><_>5 12 12 6 -1.</_><_>5 15 12 3 2.</_></rects></_>
<_><rects><_>12 8 3 10 -1.</_><_>13 8 1 10 3.</_></rects></_>
<_><rects><_>1 1 9 19 -1.</_><_>4 1 3 19 3.</_></rects></_>
<_><rects><_>0 15 12 4 -1.</_><_>0 17 12 2 2.</_></rects></_>
<_><rects><_>0 10 9 4 -1.</_><_>3 10 3 4 3.</_></rects></_>
<_><rects><_>3 0 10 4 -1.</_><_>3 2 10 2 2.</_></rects></_>
<_><rects><_>3 13 14 6 -1.</_><_>3 16 14 3 2.</_></rects></_>
<_><rects><_>0 4 2 10 -1.</_><_>1 4 1 10 2.</_></rects></_>
<_><rects><_>4 2 3 12 -1.</_><_>4 6 3 4 3.</_></rects></_>
<_><rects><_>1 6 6 10 -1.</_><_>1 11 6 5 2.</_></rects></_>
<_><rects><_>1 2 3 11 -1.</_><_>2 2 1 11 3.</_></rects></_>
<_><rects><_>7 5 3 9 -1.</_><_>7 8 3 3 3.</_></rects></_>
<_><rects><_>19 0 1 16 -1.</_><_>19 8 1 8 2.</_></rects></_>
<_><rects><_>18 3 2 12 -1.</_><_>18 9 2 6 2.</_></rects></_>
<_><rects><_>12 2 2 6 -1.</_><_>13 2 1 6 2.</_></rects></_>
<_><rects><_>6 0 4 18 -1.</_><_>8 0 2 18 2.</_></rects></_>
<_><rects><_>1 0 12 6 -1.</_><_>7 0 6 6 2.</_></rects></_>
<_><rects><_>1 1 12 2 -1.</_><_>7 1 6 2 2.</_></rects></_>
<_><rects><_>0 4 7 8 -1.</_><_>0 8 7 4 2.</_></rects></_>
<_><rects><_>0 9 10 10 -1.</_><_>0 14 10 5 2.</_></rects></_>
<_><rects><_>2 14 13 6 -1.</_><_>2 17 13 3 2.</_></rects></_>
<_><rects><_>6 16 7 2 -1.</_><_>6 17 7 1 2.</_></rects></_>
<_><rects><_>2 18 13 2 -1.</_><_>2 19 13 1 2.</_></rects></_>
<_><rects><_>13 5 6 14 -1.</_><_>16 5 3 14 2.</_></rects></_>
<_><rects><_>14 3 6 10 -1.</_><_>17 3 3 10 2.</_></rects></_>
<_><rects><_>16 6 2 6 -1.</_><_>17 6 1 6 2.</_></rects></_>
<_><rects><_>14 5 6 14 -1.</_><_>16 5 2 14 3.</_></rects></_>
<_><rects><_>14 5 1 14 -1.</_><_>14 12 1 7 2.</_></rects></_>
<_><rects><_>8 15 10 5 -1.</_><_>13 15 5 5 2.</_></rects></_>
<_><rects><_>8 17 8 2 -1.</_><_>8 18 8 1 2.</_></rects></_>
<_><rects><_>5 18 6 2 -1.</_><_>5 19 6 1 2.</_></rects></_>
<_><rects><_>11 14 6 2 -1.</_><_>14 14 3 2 2.</_></rects></_>
<_><rects><_>17 3 3 8 -1.</_><_>17 7 3 4 2.</_></rects></_>
<_><rects><_>8 0 12 7 -1.</_><_>14 0 6 7 2.</_></rects></_>
<_><rects><_>11 14 7 3 -1.</_><_>11 15 7 1 3.</_></rects></_>
<_><rects><_>0 3 10 3 -1.</_><_>5 3 5 3 2.</_></rects></_>
<_><rects><_>13 3 6 17 -1.</_><_>16 3 3 17 2.</_></rects></_>
<_><rects><_>3 14 4 6 -1.</_><_>5 14 2 6 2.</_></rects></_>
<_><rects><_>1 19 16 1 -1.</_><_>9 19 8 1 2.</_></rects></_>
<_><rects><_>0 7 8 3 -1.</_><_>0 8 8 1 3.</_></rects></_>
<_><rects><_>11 4 9 12 -1.</_><_>14 8 3 4 9.</_></rects></_>
<_><rects><_>17 7 3 4 -1.</_><_>17 9 3 2 2.</_></rects></_>
<_><rects><_>6 10 12 3 -1.</_><_>10 10 4 3 3.</_></rects></_>
<_><rects><_>3 14 4 6 -1.</_><_>5 14 2 6 2.</_></rects></_>
<_><rects><_>13 6 7 14 -1.</_><_>13 13 7 7 2.</_></rects></_>
<_><rects><_>4 2 15 9 -1.</_><_>4 5 15 3 3.</_></rects></_>
<_><rects><_>4 4 12 8 -1.</_><_>10 4 6 8 2.</_></rects></_>
<_><rects><_>14 3 6 10 -1.</_><_>17 3 3 10 2.</_></rects></_>
<_><rects><_>3 3 6 2 -1.</_><_>6 3 3 2 2.</_></rects></_>
<_><rects><_>2 1 14 6 -1.</_><_>2 4 14 3 2.</_></rects></_>
<_><rects><_>17 8 2 9 -1.</_><_>18 8 1 9 2.</_></rects></_>
<_><rects><_>1 2 16 6 -1.</_><_>1 4 16 2 3.</_></rects></_>
<_><rects><_>6 4 2 12 -1.</_><_>6 8 2 4 3.</_></rects></_>
<_><rects><_>15 12 5 8 -1.</_><_>15 16 5 4 2.</_></rects></_>
<_><rects><_>1 0 1 14 -1.</_><_>1 7 1 7 2.</_></rects></_>
<_><rects><_>1 1 8 3 -1.</_><_>5 1 4 3 2.</_></rects></_>
<_><rects><_>7 2 10 3 -1.</_><_>7 3 10 1 3.</_></rects></_>
<_><rects><_>7 1 7 3 -1.</_><_>7 2 7 1 3.</_></rects></_>
<_><rects><_>4 2 12 2 -1.</_><_>10 2 6 2 2.</_></rects></_>
<_><rects><_>9 0 9 3 -1.</_><_>12 0 3 3 3.</_></rects></_>
<_><rects><_>9 8 6 5 -1.</_><_>12 8 3 5 2.</_></rects></_>
<_><rects><_>8 11 12 2 -1.</_><_>12 11 4 2 3.</_></rects></_>
<_><rects><_>5 18 6 2 -1.</_><_>5 19 6 1 2.</_></rects></_>
<_><rects><_>8 3 11 12 -1.</_><_>8 9 11 6 2.</_></rects></_>
<_><rects><_>15 2 2 12 -1.</_><_>15 8 2 6 2.</_></rects></_>
</features>
</cascade></opencv_storage>
