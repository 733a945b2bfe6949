<?xml version="1.0"?>
<opencv_storage><cascade>
<stageType>BOOST</stageType><featureType>HAAR</featureType>
<height>20</height><width>20</width>
<featureParams><maxCatCount>0</maxCatCount></featureParams>
<stages>
<_><stageThreshold>-1.008422e+00</stageThreshold>
<weakClassifiers>
<_><internalNodes>0 -1 0 -1.025903e-01</internalNodes><leafValues>6.907661e-01 -6.748884e-01</leafValues></_>
<_><internalNodes>0 -1 1 4.548234e-02</internalNodes><leafValues>-6.672994e-01 6.284298e-01</leafValues></_>
<_><internalNodes>0 -1 2 -2.737639e-02</internalNodes><leafValues>5.729336e-01 -5.577190e-01</leafValues></_>
<_><internalNodes>0 -1 3 2.455111e-02</internalNodes><leafValues>-5.296966e-01 5.450851e-01</leafValues></_>
<_><internalNodes>0 -1 4 2.682031e-02</internalNodes><leafValues>-2.936768e-01 5.486154e-01</leafValues></_>
<_><internalNodes>0 -1 5 1.997511e-02</internalNodes><leafValues>-3.326513e-01 4.192294e-01</leafValues></_>
</weakClassifiers></_>
<_><stageThreshold>-1.191935e+00</stageThreshold>
<weakClassifiers>
<_><internalNodes>0 -1 6 4.902993e-02</internalNodes><leafValues>-7.436251e-01 4.267583e-01</leafValues></_>
<_><internalNodes>0 -1 7 3.759501e-02</internalNodes><leafValues>-5.352126e-01 4.726647e-01</leafValues></_>
<_><internalNodes>0 -1 8 -3.298786e-02</internalNodes><leafValues>3.453724e-01 -6.085942e-01</leafValues></_>
<_><internalNodes>0 -1 9 8.396486e-02</internalNodes><leafValues>-4.305220e-01 4.562166e-01</leafValues></_>
<_><internalNodes>0 -1 10 -5.861244e-02</internalNodes><leafValues>3.345044e-01 -5.035305e-01</leafValues></_>
<_><internalNodes>0 -1 11 1.314104e-02</internalNodes><leafValues>-3.134969e-01 3.514866e-01</leafValues></_>
<_><internalNodes>0 -1 12 -2.989810e-02</internalNodes><leafValues>2.349082e-01 -3.231460e-01</leafValues></_>
<_><internalNodes>0 -1 13 2.600280e-02</internalNodes><leafValues>-4.349775e-01 1.651043e-01</leafValues></_>
<_><internalNodes>0 -1 14 1.190639e-02</internalNodes><leafValues>-1.580301e-01 3.908446e-01</leafValues></_>
<_><internalNodes>0 -1 15 4.702081e-03</internalNodes><leafValues>-2.832199e-01 1.839983e-01</leafValues></_>
<_><internalNodes>0 -1 16 -2.027093e-01</internalNodes><leafValues>-7.002065e-01 6.410816e-02</leafValues></_>
<_><internalNodes>0 -1 17 7.672027e-02</internalNodes><leafValues>5.544280e-02 -5.764230e-01</leafValues></_>
<_><internalNodes>0 -1 18 -8.340630e-02</internalNodes><leafValues>-7.063292e-01 4.350305e-02</leafValues></_>
<_><internalNodes>0 -1 19 1.926145e-01</internalNodes><leafValues>7.146096e-02 -5.168132e-01</leafValues></_>
</weakClassifiers></_>
<_><stageThreshold>-1.262822e+00</stageThreshold>
<weakClassifiers>
<_><internalNodes>0 -1 20 -3.132672e-02</internalNodes><leafValues>3.231978e-01 -5.867708e-01</leafValues></_>
<_><internalNodes>0 -1 21 1.706771e-02</internalNodes><leafValues>-5.705470e-01 3.422883e-01</leafValues></_>
<_><internalNodes>0 -1 22 -3.062071e-02</internalNodes><leafValues>2.944695e-01 -4.986292e-01</leafValues></_>
<_><internalNodes>0 -1 23 1.302484e-02</internalNodes><leafValues>-3.968190e-01 4.138469e-01</leafValues></_>
<_><internalNodes>0 -1 24 5.390507e-02</internalNodes><leafValues>-3.996292e-01 2.528661e-01</leafValues></_>
<_><internalNodes>0 -1 25 2.065989e-02</internalNodes><leafValues>-4.102414e-01 2.541191e-01</leafValues></_>
<_><internalNodes>0 -1 26 -1.826014e-02</internalNodes><leafValues>2.671722e-01 -3.897074e-01</leafValues></_>
<_><internalNodes>0 -1 27 -3.089661e-02</internalNodes><leafValues>2.326914e-01 -3.268143e-01</leafValues></_>
<_><internalNodes>0 -1 28 2.833572e-02</internalNodes><leafValues>-3.223070e-01 1.725559e-01</leafValues></_>
<_><internalNodes>0 -1 29 -2.454812e-02</internalNodes><leafValues>2.039001e-01 -2.932950e-01</leafValues></_>
<_><internalNodes>0 -1 30 1.404315e-02</internalNodes><leafValues>-1.164693e-01 3.391233e-01</leafValues></_>
<_><internalNodes>0 -1 31 1.677492e-02</internalNodes><leafValues>-2.303480e-01 1.605688e-01</leafValues></_>
<_><internalNodes>0 -1 32 -4.215425e-02</internalNodes><leafValues>1.747045e-01 -2.405312e-01</leafValues></_>
<_><internalNodes>0 -1 33 -1.336312e-01</internalNodes><leafValues>-5.197392e-01 6.083335e-02</leafValues></_>
<_><internalNodes>0 -1 34 -2.911168e-03</internalNodes><leafValues>1.245983e-01 -2.167364e-01</leafValues></_>
<_><internalNodes>0 -1 35 1.978778e-01</internalNodes><leafValues>5.085189e-02 -4.909190e-01</leafValues></_>
<_><internalNodes>0 -1 36 -2.782837e-01</internalNodes><leafValues>-4.887049e-01 4.592846e-02</leafValues></_>
<_><internalNodes>0 -1 37 8.063991e-02</internalNodes><leafValues>4.862947e-02 -4.826512e-01</leafValues></_>
<_><internalNodes>0 -1 38 3.455814e-02</internalNodes><leafValues>-6.103582e-02 3.739412e-01</leafValues></_>
<_><internalNodes>0 -1 39 2.271846e-02</internalNodes><leafValues>-1.628466e-01 1.088737e-01</leafValues></_>
<_><internalNodes>0 -1 40 -1.063159e-02</internalNodes><leafValues>2.256055e-01 -7.286010e-02</leafValues></_>
<_><internalNodes>0 -1 41 1.463506e-02</internalNodes><leafValues>-8.180740e-02 2.509446e-01</leafValues></_>
<_><internalNodes>0 -1 42 -4.358017e-02</internalNodes><leafValues>1.474905e-01 -1.168541e-01</leafValues></_>
<_><internalNodes>0 -1 43 2.963480e-02</internalNodes><leafValues>-9.287418e-02 2.502991e-01</leafValues></_>
<_><internalNodes>0 -1 44 2.063419e-02</internalNodes><leafValues>-6.940197e-02 2.490354e-01</leafValues></_>
<_><internalNodes>0 -1 45 -1.174701e-02</internalNodes><leafValues>2.406798e-01 -7.768850e-02</leafValues></_>
<_><internalNodes>0 -1 46 5.776476e-03</internalNodes><leafValues>-5.483301e-02 3.004779e-01</leafValues></_>
<_><internalNodes>0 -1 47 1.620219e-02</internalNodes><leafValues>-9.046989e-02 1.784730e-01</leafValues></_>
<_><internalNodes>0 -1 48 -1.193336e-02</internalNodes><leafValues>1.603903e-01 -1.003331e-01</leafValues></_>
<_><internalNodes>0 -1 49 -1.208556e-01</internalNodes><leafValues>-3.514359e-01 3.603513e-02</leafValues></_>
</weakClassifiers></_>
<_><stageThreshold>-1.129830e+00</stageThreshold>
<weakClassifiers>
<_><internalNodes>0 -1 50 -3.401555e-02</internalNodes><leafValues>2.643517e-01 -4.963671e-01</leafValues></_>
<_><internalNodes>0 -1 51 6.644336e-02</internalNodes><leafValues>-5.032489e-01 3.133145e-01</leafValues></_>
<_><internalNodes>0 -1 52 3.601942e-02</internalNodes><leafValues>-4.447787e-01 2.578221e-01</leafValues></_>
<_><internalNodes>0 -1 53 -3.325990e-02</internalNodes><leafValues>2.997097e-01 -4.807979e-01</leafValues></_>
<_><internalNodes>0 -1 54 1.290729e-02</internalNodes><leafValues>-4.173033e-01 2.387864e-01</leafValues></_>
<_><internalNodes>0 -1 55 3.774498e-02</internalNodes><leafValues>-3.298517e-01 2.034762e-01</leafValues></_>
<_><internalNodes>0 -1 56 5.535913e-02</internalNodes><leafValues>-4.008055e-01 1.527422e-01</leafValues></_>
<_><internalNodes>0 -1 57 -5.569909e-02</internalNodes><leafValues>1.137348e-01 -3.628306e-01</leafValues></_>
<_><internalNodes>0 -1 58 -1.642878e-02</internalNodes><leafValues>1.633659e-01 -2.460170e-01</leafValues></_>
<_><internalNodes>0 -1 59 8.771263e-02</internalNodes><leafValues>-2.545027e-01 1.472043e-01</leafValues></_>
<_><internalNodes>0 -1 60 1.666337e-02</internalNodes><leafValues>-1.707069e-01 1.763603e-01</leafValues></_>
<_><internalNodes>0 -1 61 -1.674191e-02</internalNodes><leafValues>1.408570e-01 -2.200976e-01</leafValues></_>
<_><internalNodes>0 -1 62 -3.875239e-02</internalNodes><leafValues>1.803683e-01 -1.826333e-01</leafValues></_>
<_><internalNodes>0 -1 63 -2.820590e-01</internalNodes><leafValues>-4.628421e-01 5.531878e-02</leafValues></_>
<_><internalNodes>0 -1 64 3.193122e-02</internalNodes><leafValues>4.808524e-02 -4.200630e-01</leafValues></_>
<_><internalNodes>0 -1 65 -8.630864e-02</internalNodes><leafValues>-4.454528e-01 4.972774e-02</leafValues></_>
<_><internalNodes>0 -1 66 -4.367529e-02</internalNodes><leafValues>9.787645e-02 -1.773362e-01</leafValues></_>
<_><internalNodes>0 -1 67 -3.184021e-02</internalNodes><leafValues>1.024329e-01 -1.567225e-01</leafValues></_>
<_><internalNodes>0 -1 68 5.823506e-02</internalNodes><leafValues>-1.736777e-01 1.049435e-01</leafValues></_>
<_><internalNodes>0 -1 69 -1.602062e-01</internalNodes><leafValues>-4.114062e-01 4.507416e-02</leafValues></_>
<_><internalNodes>0 -1 70 -1.345397e-02</internalNodes><leafValues>2.016675e-01 -7.497881e-02</leafValues></_>
<_><internalNodes>0 -1 71 -1.105886e-02</internalNodes><leafValues>3.373059e-01 -3.821601e-02</leafValues></_>
<_><internalNodes>0 -1 72 1.320017e-02</internalNodes><leafValues>-7.279646e-02 2.186979e-01</leafValues></_>
<_><internalNodes>0 -1 73 4.228161e-02</internalNodes><leafValues>4.180469e-02 -3.097783e-01</leafValues></_>
<_><internalNodes>0 -1 74 -4.108685e-03</internalNodes><leafValues>2.085816e-01 -6.421137e-02</leafValues></_>
<_><internalNodes>0 -1 75 6.418535e-02</internalNodes><leafValues>3.812287e-02 -3.447751e-01</leafValues></_>
<_><internalNodes>0 -1 76 1.655462e-02</internalNodes><leafValues>-4.238691e-02 3.008898e-01</leafValues></_>
<_><internalNodes>0 -1 77 -5.534058e-02</internalNodes><leafValues>9.309012e-02 -1.463846e-01</leafValues></_>
<_><internalNodes>0 -1 78 2.434235e-02</internalNodes><leafValues>-1.433152e-01 9.615746e-02</leafValues></_>
<_><internalNodes>0 -1 79 -6.967314e-03</internalNodes><leafValues>2.864525e-01 -4.535817e-02</leafValues></_>
<_><internalNodes>0 -1 80 9.205854e-03</internalNodes><leafValues>-1.068831e-01 1.217451e-01</leafValues></_>
<_><internalNodes>0 -1 81 -3.339116e-03</internalNodes><leafValues>2.072148e-01 -5.610685e-02</leafValues></_>
<_><internalNodes>0 -1 82 9.880926e-02</internalNodes><leafValues>3.303472e-02 -3.195747e-01</leafValues></_>
<_><internalNodes>0 -1 83 -9.006437e-03</internalNodes><leafValues>-3.163379e-01 3.188388e-02</leafValues></_>
<_><internalNodes>0 -1 84 7.072994e-03</internalNodes><leafValues>-3.838115e-02 3.001336e-01</leafValues></_>
<_><internalNodes>0 -1 85 1.425081e-02</internalNodes><leafValues>-7.168493e-02 1.351935e-01</leafValues></_>
<_><internalNodes>0 -1 86 -5.780018e-03</internalNodes><leafValues>2.485031e-01 -3.775210e-02</leafValues></_>
<_><internalNodes>0 -1 87 1.929775e-02</internalNodes><leafValues>-3.629053e-02 2.701547e-01</leafValues></_>
<_><internalNodes>0 -1 88 1.651165e-02</internalNodes><leafValues>-1.226682e-01 8.055162e-02</leafValues></_>
<_><internalNodes>0 -1 89 5.047077e-02</internalNodes><leafValues>-9.720638e-02 9.696607e-02</leafValues></_>
<_><internalNodes>0 -1 90 4.380169e-02</internalNodes><leafValues>-7.236542e-02 1.211111e-01</leafValues></_>
<_><internalNodes>0 -1 91 -3.401555e-02</internalNodes><leafValues>-7.103495e-02 1.266695e-01</leafValues></_>
<_><internalNodes>0 -1 92 1.180316e-02</internalNodes><leafValues>-9.457256e-02 9.644980e-02</leafValues></_>
<_><internalNodes>0 -1 93 4.599287e-02</internalNodes><leafValues>-5.234450e-02 1.790234e-01</leafValues></_>
<_><internalNodes>0 -1 94 1.598079e-02</internalNodes><leafValues>-3.196006e-02 2.646964e-01</leafValues></_>
<_><internalNodes>0 -1 95 6.644336e-02</internalNodes><leafValues>1.109012e-01 -7.920113e-02</leafValues></_>
<_><internalNodes>0 -1 96 3.526099e-02</internalNodes><leafValues>-1.664288e-01 5.680541e-02</leafValues></_>
<_><internalNodes>0 -1 97 -4.657002e-02</internalNodes><leafValues>1.610526e-01 -5.268800e-02</leafValues></_>
<_><internalNodes>0 -1 98 -2.602973e-03</internalNodes><leafValues>1.045119e-01 -1.039055e-01</leafValues></_>
<_><internalNodes>0 -1 99 -9.694271e-03</internalNodes><leafValues>2.233546e-01 -3.406082e-02</leafValues></_>
<_><internalNodes>0 -1 100 2.221757e-02</internalNodes><leafValues>-8.494359e-02 8.860215e-02</leafValues></_>
<_><internalNodes>0 -1 101 5.304388e-02</internalNodes><leafValues>3.022337e-02 -2.674240e-01</leafValues></_>
<_><internalNodes>0 -1 102 -1.655598e-03</internalNodes><leafValues>6.264951e-02 -1.102481e-01</leafValues></_>
<_><internalNodes>0 -1 103 5.535913e-02</internalNodes><leafValues>1.472821e-01 -5.594524e-02</leafValues></_>
<_><internalNodes>0 -1 104 1.998656e-01</internalNodes><leafValues>2.743631e-02 -2.952052e-01</leafValues></_>
<_><internalNodes>0 -1 105 -5.327421e-03</internalNodes><leafValues>-1.552106e-01 4.370360e-02</leafValues></_>
<_><internalNodes>0 -1 106 -1.529367e-01</internalNodes><leafValues>-2.747914e-01 2.612850e-02</leafValues></_>
<_><internalNodes>0 -1 107 1.386769e-02</internalNodes><leafValues>4.839976e-02 -1.461846e-01</leafValues></_>
<_><internalNodes>0 -1 108 -1.058954e-02</internalNodes><leafValues>1.112674e-01 -6.333417e-02</leafValues></_>
<_><internalNodes>0 -1 109 2.557555e-02</internalNodes><leafValues>-6.492355e-02 1.093044e-01</leafValues></_>
</weakClassifiers></_>
<_><stageThreshold>-1.157262e+00</stageThreshold>
<weakClassifiers>
<_><internalNodes>0 -1 110 8.819818e-02</internalNodes><leafValues>-3.311781e-01 3.380042e-01</leafValues></_>
<_><internalNodes>0 -1 111 -1.290735e-01</internalNodes><leafValues>2.535221e-01 -4.260548e-01</leafValues></_>
<_><internalNodes>0 -1 112 2.744098e-02</internalNodes><leafValues>-3.747391e-01 2.128745e-01</leafValues></_>
<_><internalNodes>0 -1 113 -4.412050e-02</internalNodes><leafValues>2.410506e-01 -3.796095e-01</leafValues></_>
<_><internalNodes>0 -1 114 1.777813e-02</internalNodes><leafValues>-3.595715e-01 2.152408e-01</leafValues></_>
<_><internalNodes>0 -1 115 2.150714e-02</internalNodes><leafValues>-2.910769e-01 1.691025e-01</leafValues></_>
<_><internalNodes>0 -1 116 -1.933535e-02</internalNodes><leafValues>1.310373e-01 -3.957322e-01</leafValues></_>
<_><internalNodes>0 -1 117 -1.481105e-02</internalNodes><leafValues>1.716475e-01 -2.870928e-01</leafValues></_>
<_><internalNodes>0 -1 118 1.692629e-02</internalNodes><leafValues>-2.552365e-01 1.480124e-01</leafValues></_>
<_><internalNodes>0 -1 119 2.409547e-02</internalNodes><leafValues>-2.287254e-01 1.511891e-01</leafValues></_>
<_><internalNodes>0 -1 120 1.628634e-02</internalNodes><leafValues>-2.237233e-01 1.479737e-01</leafValues></_>
<_><internalNodes>0 -1 121 -1.059459e-02</internalNodes><leafValues>1.119952e-01 -1.837948e-01</leafValues></_>
<_><internalNodes>0 -1 122 0.000000e+00</internalNodes><leafValues>1.930488e-01 -1.099893e-01</leafValues></_>
<_><internalNodes>0 -1 123 -8.934206e-02</internalNodes><leafValues>-4.303771e-01 4.348137e-02</leafValues></_>
<_><internalNodes>0 -1 124 -2.803201e-02</internalNodes><leafValues>8.092926e-02 -2.411677e-01</leafValues></_>
<_><internalNodes>0 -1 125 -9.132445e-02</internalNodes><leafValues>-3.624334e-01 4.525268e-02</leafValues></_>
<_><internalNodes>0 -1 126 7.602949e-02</internalNodes><leafValues>4.191843e-02 -3.920304e-01</leafValues></_>
<_><internalNodes>0 -1 127 8.378456e-03</internalNodes><leafValues>-1.626464e-01 9.916385e-02</leafValues></_>
<_><internalNodes>0 -1 128 -1.604912e-02</internalNodes><leafValues>1.005990e-01 -1.727132e-01</leafValues></_>
<_><internalNodes>0 -1 129 -1.549700e-02</internalNodes><leafValues>2.221294e-01 -6.416687e-02</leafValues></_>
<_><internalNodes>0 -1 130 3.739422e-02</internalNodes><leafValues>-2.018939e-01 6.737047e-02</leafValues></_>
<_><internalNodes>0 -1 131 2.623573e-02</internalNodes><leafValues>-1.941569e-01 7.020939e-02</leafValues></_>
<_><internalNodes>0 -1 132 -8.060485e-02</internalNodes><leafValues>-3.463099e-01 3.805098e-02</leafValues></_>
<_><internalNodes>0 -1 133 -3.145813e-03</internalNodes><leafValues>1.371940e-01 -9.457297e-02</leafValues></_>
<_><internalNodes>0 -1 134 1.370918e-02</internalNodes><leafValues>-6.413818e-02 1.962798e-01</leafValues></_>
<_><internalNodes>0 -1 135 -6.541393e-03</internalNodes><leafValues>2.887383e-01 -3.789231e-02</leafValues></_>
<_><internalNodes>0 -1 136 4.271300e-03</internalNodes><leafValues>-1.274507e-01 8.252024e-02</leafValues></_>
<_><internalNodes>0 -1 137 4.180535e-02</internalNodes><leafValues>-6.361389e-02 1.721465e-01</leafValues></_>
<_><internalNodes>0 -1 138 -5.025548e-03</internalNodes><leafValues>1.755800e-01 -5.318131e-02</leafValues></_>
<_><internalNodes>0 -1 139 2.702241e-02</internalNodes><leafValues>-3.566412e-02 2.651860e-01</leafValues></_>
<_><internalNodes>0 -1 140 1.477556e-02</internalNodes><leafValues>-1.323159e-01 7.583354e-02</leafValues></_>
<_><internalNodes>0 -1 141 9.309547e-02</internalNodes><leafValues>3.094937e-02 -3.110787e-01</leafValues></_>
<_><internalNodes>0 -1 142 -1.074439e-02</internalNodes><leafValues>1.042500e-01 -9.189010e-02</leafValues></_>
<_><internalNodes>0 -1 143 -8.643223e-03</internalNodes><leafValues>1.345914e-01 -7.528600e-02</leafValues></_>
<_><internalNodes>0 -1 144 -2.685358e-02</internalNodes><leafValues>2.656553e-01 -3.405770e-02</leafValues></_>
<_><internalNodes>0 -1 145 -2.985678e-02</internalNodes><leafValues>1.239308e-01 -7.156573e-02</leafValues></_>
<_><internalNodes>0 -1 146 1.851706e-01</internalNodes><leafValues>2.681143e-02 -2.911123e-01</leafValues></_>
<_><internalNodes>0 -1 147 2.947017e-03</internalNodes><leafValues>-1.253498e-01 7.669529e-02</leafValues></_>
<_><internalNodes>0 -1 148 6.739518e-02</internalNodes><leafValues>2.801228e-02 -2.628486e-01</leafValues></_>
<_><internalNodes>0 -1 149 -1.990677e-02</internalNodes><leafValues>2.363317e-01 -3.144093e-02</leafValues></_>
<_><internalNodes>0 -1 150 1.231373e-01</internalNodes><leafValues>2.871648e-02 -2.631603e-01</leafValues></_>
<_><internalNodes>0 -1 151 6.148039e-02</internalNodes><leafValues>2.809814e-02 -2.473125e-01</leafValues></_>
<_><internalNodes>0 -1 152 1.904564e-03</internalNodes><leafValues>-1.062251e-01 6.794825e-02</leafValues></_>
<_><internalNodes>0 -1 153 -1.126726e-01</internalNodes><leafValues>-2.701763e-01 2.634142e-02</leafValues></_>
<_><internalNodes>0 -1 154 -5.443349e-02</internalNodes><leafValues>1.227557e-01 -6.659711e-02</leafValues></_>
<_><internalNodes>0 -1 155 1.886991e-02</internalNodes><leafValues>2.795499e-02 -2.641505e-01</leafValues></_>
<_><internalNodes>0 -1 156 5.189812e-03</internalNodes><leafValues>6.559330e-02 -1.027013e-01</leafValues></_>
<_><internalNodes>0 -1 157 -9.236309e-03</internalNodes><leafValues>4.659566e-02 -1.467105e-01</leafValues></_>
<_><internalNodes>0 -1 158 4.601395e-02</internalNodes><leafValues>2.881259e-02 -2.472354e-01</leafValues></_>
<_><internalNodes>0 -1 159 -5.345707e-02</internalNodes><leafValues>-2.439012e-01 2.891515e-02</leafValues></_>
<_><internalNodes>0 -1 160 1.003296e-01</internalNodes><leafValues>2.497384e-02 -2.677453e-01</leafValues></_>
<_><internalNodes>0 -1 161 -4.231018e-02</internalNodes><leafValues>-2.544758e-01 2.757772e-02</leafValues></_>
<_><internalNodes>0 -1 162 7.240030e-03</internalNodes><leafValues>-1.037721e-01 6.175687e-02</leafValues></_>
<_><internalNodes>0 -1 163 1.099714e-01</internalNodes><leafValues>2.648500e-02 -2.636038e-01</leafValues></_>
<_><internalNodes>0 -1 164 -4.108882e-01</internalNodes><leafValues>-2.780247e-01 2.737354e-02</leafValues></_>
<_><internalNodes>0 -1 165 4.165982e-03</internalNodes><leafValues>4.383783e-02 -1.307949e-01</leafValues></_>
<_><internalNodes>0 -1 166 8.913863e-03</internalNodes><leafValues>-7.529776e-02 7.901493e-02</leafValues></_>
<_><internalNodes>0 -1 167 -3.160376e-02</internalNodes><leafValues>-2.478276e-01 2.520227e-02</leafValues></_>
<_><internalNodes>0 -1 168 -1.115650e-02</internalNodes><leafValues>2.068393e-01 -2.673525e-02</leafValues></_>
<_><internalNodes>0 -1 169 1.216540e-02</internalNodes><leafValues>-9.687807e-02 5.812050e-02</leafValues></_>
<_><internalNodes>0 -1 170 -1.677290e-02</internalNodes><leafValues>1.909373e-01 -2.993458e-02</leafValues></_>
<_><internalNodes>0 -1 171 1.537360e-02</internalNodes><leafValues>-1.233659e-01 4.100361e-02</leafValues></_>
<_><internalNodes>0 -1 172 4.880837e-03</internalNodes><leafValues>-4.826254e-02 1.409819e-01</leafValues></_>
<_><internalNodes>0 -1 173 2.744098e-02</internalNodes><leafValues>1.045281e-01 -6.166605e-02</leafValues></_>
<_><internalNodes>0 -1 174 4.526648e-02</internalNodes><leafValues>-1.544924e-01 5.075401e-02</leafValues></_>
<_><internalNodes>0 -1 175 1.470248e-02</internalNodes><leafValues>-5.191203e-02 9.569063e-02</leafValues></_>
<_><internalNodes>0 -1 176 1.201929e-02</internalNodes><leafValues>-4.151734e-02 1.258762e-01</leafValues></_>
<_><internalNodes>0 -1 177 -6.936440e-03</internalNodes><leafValues>9.740082e-02 -5.195694e-02</leafValues></_>
<_><internalNodes>0 -1 178 -8.112048e-03</internalNodes><leafValues>5.755913e-02 -9.195287e-02</leafValues></_>
<_><internalNodes>0 -1 179 -3.496432e-03</internalNodes><leafValues>7.187410e-02 -6.826302e-02</leafValues></_>
<_><internalNodes>0 -1 180 -8.931417e-03</internalNodes><leafValues>1.949609e-01 -2.193991e-02</leafValues></_>
<_><internalNodes>0 -1 181 -1.442346e-02</internalNodes><leafValues>1.190276e-01 -3.673396e-02</leafValues></_>
<_><internalNodes>0 -1 182 5.908597e-03</internalNodes><leafValues>-2.415533e-02 1.958612e-01</leafValues></_>
<_><internalNodes>0 -1 183 -5.597218e-02</internalNodes><leafValues>1.890311e-01 -2.300851e-02</leafValues></_>
<_><internalNodes>0 -1 184 5.239115e-02</internalNodes><leafValues>-5.277759e-02 9.008782e-02</leafValues></_>
<_><internalNodes>0 -1 185 1.777813e-02</internalNodes><leafValues>8.719981e-02 -5.313190e-02</leafValues></_>
<_><internalNodes>0 -1 186 1.325017e-01</internalNodes><leafValues>-9.085042e-02 5.920927e-02</leafValues></_>
<_><internalNodes>0 -1 187 7.739496e-02</internalNodes><leafValues>2.416726e-02 -2.281145e-01</leafValues></_>
<_><internalNodes>0 -1 188 3.884846e-03</internalNodes><leafValues>-5.912611e-02 8.886749e-02</leafValues></_>
<_><internalNodes>0 -1 189 -3.122480e-03</internalNodes><leafValues>6.824133e-02 -6.963845e-02</leafValues></_>
<_><internalNodes>0 -1 190 -1.843003e-02</internalNodes><leafValues>-1.994159e-01 2.255687e-02</leafValues></_>
<_><internalNodes>0 -1 191 1.981778e-02</internalNodes><leafValues>3.635810e-02 -1.200755e-01</leafValues></_>
<_><internalNodes>0 -1 192 1.657650e-01</internalNodes><leafValues>4.103744e-02 -1.368561e-01</leafValues></_>
<_><internalNodes>0 -1 193 -1.335210e-02</internalNodes><leafValues>-1.804835e-01 2.415102e-02</leafValues></_>
<_><internalNodes>0 -1 194 4.307054e-03</internalNodes><leafValues>-6.648075e-02 6.401587e-02</leafValues></_>
<_><internalNodes>0 -1 195 -5.452521e-03</internalNodes><leafValues>1.867229e-01 -2.260292e-02</leafValues></_>
<_><internalNodes>0 -1 196 -6.564751e-03</internalNodes><leafValues>8.982005e-02 -5.028500e-02</leafValues></_>
<_><internalNodes>0 -1 197 4.149436e-02</internalNodes><leafValues>-8.783127e-02 4.979953e-02</leafValues></_>
<_><internalNodes>0 -1 198 -5.524586e-02</internalNodes><leafValues>5.631742e-02 -8.018331e-02</leafValues></_>
<_><internalNodes>0 -1 199 8.228051e-03</internalNodes><leafValues>-3.969515e-02 1.219814e-01</leafValues></_>
<_><internalNodes>0 -1 200 0.000000e+00</internalNodes><leafValues>6.866479e-02 -6.086361e-02</leafValues></_>
<_><internalNodes>0 -1 201 -6.712589e-02</internalNodes><leafValues>-2.161322e-01 1.978159e-02</leafValues></_>
<_><internalNodes>0 -1 202 1.459825e-02</internalNodes><leafValues>2.329283e-02 -1.889880e-01</leafValues></_>
<_><internalNodes>0 -1 203 -1.117129e-02</internalNodes><leafValues>1.112733e-01 -3.355584e-02</leafValues></_>
<_><internalNodes>0 -1 204 -4.412050e-02</internalNodes><leafValues>-5.064752e-02 7.519528e-02</leafValues></_>
<_><internalNodes>0 -1 205 1.835564e-02</internalNodes><leafValues>-6.167826e-02 9.755000e-02</leafValues></_>
<_><internalNodes>0 -1 206 -7.811593e-02</internalNodes><leafValues>7.560696e-02 -5.931356e-02</leafValues></_>
<_><internalNodes>0 -1 207 -7.635845e-03</internalNodes><leafValues>8.818723e-02 -4.832589e-02</leafValues></_>
<_><internalNodes>0 -1 208 3.155467e-02</internalNodes><leafValues>2.150095e-02 -1.935365e-01</leafValues></_>
<_><internalNodes>0 -1 209 -1.203965e-01</internalNodes><leafValues>-2.096267e-01 1.967265e-02</leafValues></_>
</weakClassifiers></_>
<_><stageThreshold>-1.139596e+00</stageThreshold>
<weakClassifiers>
<_><internalNodes>0 -1 210 -1.401090e-01</internalNodes><leafValues>2.266932e-01 -3.864209e-01</leafValues></_>
<_><internalNodes>0 -1 211 1.193782e-01</internalNodes><leafValues>-4.092107e-01 2.288177e-01</leafValues></_>
<_><internalNodes>0 -1 212 -6.719963e-02</internalNodes><leafValues>1.443937e-01 -4.414681e-01</leafValues></_>
<_><internalNodes>0 -1 213 9.715880e-02</internalNodes><leafValues>-2.671628e-01 2.618102e-01</leafValues></_>
<_><internalNodes>0 -1 214 2.182407e-02</internalNodes><leafValues>-4.115250e-01 1.251161e-01</leafValues></_>
<_><internalNodes>0 -1 215 -3.184244e-02</internalNodes><leafValues>1.986510e-01 -3.063524e-01</leafValues></_>
<_><internalNodes>0 -1 216 2.402714e-02</internalNodes><leafValues>-2.513161e-01 1.435835e-01</leafValues></_>
<_><internalNodes>0 -1 217 -2.181967e-02</internalNodes><leafValues>1.013242e-01 -3.051137e-01</leafValues></_>
<_><internalNodes>0 -1 218 2.918104e-02</internalNodes><leafValues>-2.260245e-01 1.314254e-01</leafValues></_>
<_><internalNodes>0 -1 219 3.407126e-02</internalNodes><leafValues>-1.643997e-01 1.740212e-01</leafValues></_>
<_><internalNodes>0 -1 220 3.104552e-02</internalNodes><leafValues>-1.269544e-01 2.168274e-01</leafValues></_>
<_><internalNodes>0 -1 221 9.177567e-03</internalNodes><leafValues>-1.852987e-01 1.168303e-01</leafValues></_>
<_><internalNodes>0 -1 222 -7.070799e-03</internalNodes><leafValues>1.075802e-01 -1.660401e-01</leafValues></_>
<_><internalNodes>0 -1 223 5.418054e-02</internalNodes><leafValues>-2.159920e-01 7.054792e-02</leafValues></_>
<_><internalNodes>0 -1 224 3.017644e-02</internalNodes><leafValues>-1.630094e-01 9.761565e-02</leafValues></_>
<_><internalNodes>0 -1 225 3.272502e-02</internalNodes><leafValues>-2.032182e-01 7.088386e-02</leafValues></_>
<_><internalNodes>0 -1 226 3.116112e-03</internalNodes><leafValues>-6.625827e-02 2.058673e-01</leafValues></_>
<_><internalNodes>0 -1 227 2.778856e-02</internalNodes><leafValues>4.405896e-02 -3.255285e-01</leafValues></_>
<_><internalNodes>0 -1 228 -1.654178e-01</internalNodes><leafValues>-3.359681e-01 3.414492e-02</leafValues></_>
<_><internalNodes>0 -1 229 -2.189111e-02</internalNodes><leafValues>8.870963e-02 -1.374788e-01</leafValues></_>
<_><internalNodes>0 -1 230 -6.065215e-02</internalNodes><leafValues>-3.019253e-01 4.079431e-02</leafValues></_>
<_><internalNodes>0 -1 231 -3.815053e-03</internalNodes><leafValues>2.066425e-01 -5.575063e-02</leafValues></_>
<_><internalNodes>0 -1 232 3.318016e-02</internalNodes><leafValues>-6.177273e-02 1.873572e-01</leafValues></_>
<_><internalNodes>0 -1 233 -1.329675e-02</internalNodes><leafValues>1.681795e-01 -5.603050e-02</leafValues></_>
<_><internalNodes>0 -1 234 1.628285e-01</internalNodes><leafValues>3.556646e-02 -2.926836e-01</leafValues></_>
<_><internalNodes>0 -1 235 -3.508889e-03</internalNodes><leafValues>9.340527e-02 -9.655651e-02</leafValues></_>
<_><internalNodes>0 -1 236 2.583290e-02</internalNodes><leafValues>-8.642276e-02 9.830623e-02</leafValues></_>
<_><internalNodes>0 -1 237 8.047087e-02</internalNodes><leafValues>3.414544e-02 -2.537778e-01</leafValues></_>
<_><internalNodes>0 -1 238 -1.158912e-01</internalNodes><leafValues>-2.761751e-01 2.657250e-02</leafValues></_>
<_><internalNodes>0 -1 239 -1.828795e-02</internalNodes><leafValues>1.540696e-01 -4.852561e-02</leafValues></_>
<_><internalNodes>0 -1 240 -1.198996e-02</internalNodes><leafValues>1.125774e-01 -6.355104e-02</leafValues></_>
<_><internalNodes>0 -1 241 -9.955566e-03</internalNodes><leafValues>7.123593e-02 -1.110615e-01</leafValues></_>
<_><internalNodes>0 -1 242 2.275971e-02</internalNodes><leafValues>-1.044826e-01 6.715965e-02</leafValues></_>
<_><internalNodes>0 -1 243 -3.966949e-02</internalNodes><leafValues>2.630335e-02 -2.468386e-01</leafValues></_>
<_><internalNodes>0 -1 244 3.012946e-02</internalNodes><leafValues>-3.204784e-02 2.187516e-01</leafValues></_>
<_><internalNodes>0 -1 245 4.104989e-03</internalNodes><leafValues>-3.114652e-02 2.261410e-01</leafValues></_>
<_><internalNodes>0 -1 246 1.048751e-02</internalNodes><leafValues>3.072990e-02 -2.098465e-01</leafValues></_>
<_><internalNodes>0 -1 247 1.415370e-02</internalNodes><leafValues>-1.348555e-01 4.558621e-02</leafValues></_>
<_><internalNodes>0 -1 248 -2.429128e-02</internalNodes><leafValues>2.127863e-01 -2.739776e-02</leafValues></_>
<_><internalNodes>0 -1 249 9.715880e-02</internalNodes><leafValues>6.897170e-02 -8.053850e-02</leafValues></_>
<_><internalNodes>0 -1 250 1.801864e-02</internalNodes><leafValues>-4.686351e-02 1.485541e-01</leafValues></_>
<_><internalNodes>0 -1 251 7.707165e-03</internalNodes><leafValues>-1.493206e-01 4.817159e-02</leafValues></_>
<_><internalNodes>0 -1 252 6.600044e-02</internalNodes><leafValues>2.686982e-02 -2.229952e-01</leafValues></_>
<_><internalNodes>0 -1 253 -1.257291e-03</internalNodes><leafValues>7.414585e-02 -7.105946e-02</leafValues></_>
<_><internalNodes>0 -1 254 1.049893e-01</internalNodes><leafValues>2.466094e-02 -2.358257e-01</leafValues></_>
<_><internalNodes>0 -1 255 3.273407e-02</internalNodes><leafValues>-7.757349e-02 7.971499e-02</leafValues></_>
<_><internalNodes>0 -1 256 2.241869e-01</internalNodes><leafValues>2.547835e-02 -2.447652e-01</leafValues></_>
<_><internalNodes>0 -1 257 -3.583173e-02</internalNodes><leafValues>-2.405559e-01 2.424308e-02</leafValues></_>
<_><internalNodes>0 -1 258 -3.191435e-02</internalNodes><leafValues>2.086240e-01 -2.501382e-02</leafValues></_>
<_><internalNodes>0 -1 259 -1.102092e-02</internalNodes><leafValues>-2.155114e-01 2.436444e-02</leafValues></_>
<_><internalNodes>0 -1 260 8.904694e-03</internalNodes><leafValues>-6.851812e-02 7.134923e-02</leafValues></_>
<_><internalNodes>0 -1 261 1.023210e-01</internalNodes><leafValues>2.469579e-02 -2.099839e-01</leafValues></_>
<_><internalNodes>0 -1 262 -3.920757e-02</internalNodes><leafValues>-2.393011e-01 2.106750e-02</leafValues></_>
<_><internalNodes>0 -1 263 -1.326955e-02</internalNodes><leafValues>1.004591e-01 -5.370691e-02</leafValues></_>
<_><internalNodes>0 -1 264 -4.037499e-02</internalNodes><leafValues>-2.458050e-01 2.439700e-02</leafValues></_>
<_><internalNodes>0 -1 265 -1.061810e-02</internalNodes><leafValues>7.558838e-02 -6.966469e-02</leafValues></_>
<_><internalNodes>0 -1 266 1.007915e-01</internalNodes><leafValues>2.568030e-02 -2.125088e-01</leafValues></_>
<_><internalNodes>0 -1 267 6.685123e-03</internalNodes><leafValues>-5.334428e-02 9.025027e-02</leafValues></_>
<_><internalNodes>0 -1 268 -8.523157e-03</internalNodes><leafValues>2.072306e-01 -2.552806e-02</leafValues></_>
<_><internalNodes>0 -1 269 2.871198e-02</internalNodes><leafValues>-8.769281e-02 5.348252e-02</leafValues></_>
<_><internalNodes>0 -1 270 -1.056507e-02</internalNodes><leafValues>7.133032e-02 -6.493514e-02</leafValues></_>
<_><internalNodes>0 -1 271 -1.849302e-02</internalNodes><leafValues>-1.988353e-01 2.297636e-02</leafValues></_>
<_><internalNodes>0 -1 272 -8.973187e-02</internalNodes><leafValues>-1.319760e-01 3.444550e-02</leafValues></_>
<_><internalNodes>0 -1 273 1.558009e-02</internalNodes><leafValues>-6.770409e-02 7.011993e-02</leafValues></_>
<_><internalNodes>0 -1 274 1.584142e-02</internalNodes><leafValues>2.216949e-02 -2.021888e-01</leafValues></_>
<_><internalNodes>0 -1 275 -2.833933e-02</internalNodes><leafValues>-1.824415e-01 2.246034e-02</leafValues></_>
<_><internalNodes>0 -1 276 1.276901e-01</internalNodes><leafValues>2.081602e-02 -1.953624e-01</leafValues></_>
<_><internalNodes>0 -1 277 -1.810160e-02</internalNodes><leafValues>8.126090e-02 -5.004192e-02</leafValues></_>
<_><internalNodes>0 -1 278 9.891924e-03</internalNodes><leafValues>-8.705048e-02 5.619417e-02</leafValues></_>
<_><internalNodes>0 -1 279 1.444970e-02</internalNodes><leafValues>-2.049179e-02 1.922566e-01</leafValues></_>
<_><internalNodes>0 -1 280 1.331423e-02</internalNodes><leafValues>2.106824e-02 -1.747607e-01</leafValues></_>
<_><internalNodes>0 -1 281 -2.557130e-02</internalNodes><leafValues>1.793947e-01 -2.004143e-02</leafValues></_>
<_><internalNodes>0 -1 282 5.404163e-03</internalNodes><leafValues>-5.750354e-02 6.531857e-02</leafValues></_>
<_><internalNodes>0 -1 283 -7.681435e-03</internalNodes><leafValues>1.734956e-01 -2.331287e-02</leafValues></_>
<_><internalNodes>0 -1 284 8.637425e-03</internalNodes><leafValues>-1.121773e-01 3.515599e-02</leafValues></_>
<_><internalNodes>0 -1 285 -4.166606e-02</internalNodes><leafValues>1.155539e-01 -4.028039e-02</leafValues></_>
<_><internalNodes>0 -1 286 1.777548e-02</internalNodes><leafValues>2.039826e-02 -1.823528e-01</leafValues></_>
<_><internalNodes>0 -1 287 9.684917e-03</internalNodes><leafValues>-4.527355e-02 8.331191e-02</leafValues></_>
<_><internalNodes>0 -1 288 -3.184244e-02</internalNodes><leafValues>-5.062351e-02 7.723145e-02</leafValues></_>
<_><internalNodes>0 -1 289 1.225116e-01</internalNodes><leafValues>1.947813e-02 -1.957441e-01</leafValues></_>
<_><internalNodes>0 -1 290 -2.062573e-03</internalNodes><leafValues>6.071572e-02 -6.392793e-02</leafValues></_>
<_><internalNodes>0 -1 291 1.054873e-02</internalNodes><leafValues>-2.181181e-02 1.827220e-01</leafValues></_>
<_><internalNodes>0 -1 292 1.323917e-01</internalNodes><leafValues>2.060843e-02 -1.774667e-01</leafValues></_>
<_><internalNodes>0 -1 293 5.669245e-03</internalNodes><leafValues>-4.661219e-02 8.394984e-02</leafValues></_>
<_><internalNodes>0 -1 294 1.723292e-02</internalNodes><leafValues>-8.587679e-02 5.061049e-02</leafValues></_>
<_><internalNodes>0 -1 295 -4.362066e-02</internalNodes><leafValues>-1.784748e-01 2.005031e-02</leafValues></_>
<_><internalNodes>0 -1 296 2.804809e-02</internalNodes><leafValues>-3.398199e-02 1.055838e-01</leafValues></_>
<_><internalNodes>0 -1 297 -4.071553e-04</internalNodes><leafValues>-8.009600e-02 4.589413e-02</leafValues></_>
<_><internalNodes>0 -1 298 9.715880e-02</internalNodes><leafValues>5.457934e-02 -6.262071e-02</leafValues></_>
<_><internalNodes>0 -1 299 1.565345e-02</internalNodes><leafValues>-8.852827e-02 4.569365e-02</leafValues></_>
<_><internalNodes>0 -1 300 -5.339295e-02</internalNodes><leafValues>7.709377e-02 -4.188988e-02</leafValues></_>
<_><internalNodes>0 -1 301 -7.411826e-03</internalNodes><leafValues>6.035455e-02 -6.347663e-02</leafValues></_>
<_><internalNodes>0 -1 302 2.182407e-02</internalNodes><leafValues>1.176349e-01 -3.375439e-02</leafValues></_>
<_><internalNodes>0 -1 303 -1.545941e-02</internalNodes><leafValues>1.776555e-01 -1.932695e-02</leafValues></_>
<_><internalNodes>0 -1 304 -6.433754e-02</internalNodes><leafValues>-1.581525e-01 2.071165e-02</leafValues></_>
<_><internalNodes>0 -1 305 -1.164313e-03</internalNodes><leafValues>6.031622e-02 -6.086723e-02</leafValues></_>
<_><internalNodes>0 -1 306 -5.443620e-02</internalNodes><leafValues>-1.793531e-01 1.842024e-02</leafValues></_>
<_><internalNodes>0 -1 307 -2.078583e-02</internalNodes><leafValues>1.183810e-01 -3.378382e-02</leafValues></_>
<_><internalNodes>0 -1 308 -2.597921e-02</internalNodes><leafValues>1.772727e-01 -2.167158e-02</leafValues></_>
<_><internalNodes>0 -1 309 -4.231159e-02</internalNodes><leafValues>4.552104e-02 -7.479323e-02</leafValues></_>
<_><internalNodes>0 -1 310 1.193193e-02</internalNodes><leafValues>-5.795087e-02 5.704881e-02</leafValues></_>
<_><internalNodes>0 -1 311 -2.980837e-03</internalNodes><leafValues>7.412934e-02 -4.289680e-02</leafValues></_>
<_><internalNodes>0 -1 312 4.199215e-02</internalNodes><leafValues>-9.246688e-02 3.193304e-02</leafValues></_>
<_><internalNodes>0 -1 313 -2.472180e-02</internalNodes><leafValues>-1.755032e-01 1.901487e-02</leafValues></_>
<_><internalNodes>0 -1 314 -1.050368e-02</internalNodes><leafValues>1.634916e-01 -1.721261e-02</leafValues></_>
<_><internalNodes>0 -1 315 -1.534863e-02</internalNodes><leafValues>1.462460e-01 -1.994173e-02</leafValues></_>
<_><internalNodes>0 -1 316 -1.854261e-02</internalNodes><leafValues>3.390027e-02 -9.770982e-02</leafValues></_>
<_><internalNodes>0 -1 317 2.628417e-02</internalNodes><leafValues>-5.416955e-02 5.805640e-02</leafValues></_>
<_><internalNodes>0 -1 318 4.803224e-03</internalNodes><leafValues>-5.944417e-02 5.719988e-02</leafValues></_>
<_><internalNodes>0 -1 319 3.252632e-02</internalNodes><leafValues>-1.940345e-02 1.401357e-01</leafValues></_>
<_><internalNodes>0 -1 320 -1.160700e-02</internalNodes><leafValues>-1.651144e-01 1.952067e-02</leafValues></_>
<_><internalNodes>0 -1 321 -6.286207e-03</internalNodes><leafValues>6.622608e-02 -4.099333e-02</leafValues></_>
<_><internalNodes>0 -1 322 -1.094974e-02</internalNodes><leafValues>-9.940330e-02 3.239635e-02</leafValues></_>
<_><internalNodes>0 -1 323 -8.484943e-03</internalNodes><leafValues>1.548811e-01 -1.805747e-02</leafValues></_>
<_><internalNodes>0 -1 324 -2.795419e-02</internalNodes><leafValues>-1.463477e-01 1.727034e-02</leafValues></_>
<_><internalNodes>0 -1 325 9.151773e-03</internalNodes><leafValues>3.938216e-02 -6.564502e-02</leafValues></_>
<_><internalNodes>0 -1 326 1.166694e-01</internalNodes><leafValues>1.718750e-02 -1.525065e-01</leafValues></_>
<_><internalNodes>0 -1 327 -1.623263e-02</internalNodes><leafValues>1.528164e-01 -1.771045e-02</leafValues></_>
<_><internalNodes>0 -1 328 -1.351902e-02</internalNodes><leafValues>3.967379e-02 -6.732292e-02</leafValues></_>
<_><internalNodes>0 -1 329 -1.284362e-01</internalNodes><leafValues>-1.606535e-01 1.728367e-02</leafValues></_>
<_><internalNodes>0 -1 330 -8.957977e-03</internalNodes><leafValues>2.997403e-02 -8.924770e-02</leafValues></_>
<_><internalNodes>0 -1 331 -7.543010e-02</internalNodes><leafValues>-1.775468e-01 1.715066e-02</leafValues></_>
<_><internalNodes>0 -1 332 -8.140507e-02</internalNodes><leafValues>-1.537515e-01 1.799859e-02</leafValues></_>
<_><internalNodes>0 -1 333 1.367220e-01</internalNodes><leafValues>1.628068e-02 -1.734153e-01</leafValues></_>
<_><internalNodes>0 -1 334 -5.045155e-03</internalNodes><leafValues>6.578991e-02 -3.862290e-02</leafValues></_>
<_><internalNodes>0 -1 335 4.698407e-04</internalNodes><leafValues>2.635306e-02 -9.367537e-02</leafValues></_>
<_><internalNodes>0 -1 336 -6.719963e-02</internalNodes><leafValues>-3.222132e-02 1.009559e-01</leafValues></_>
<_><internalNodes>0 -1 337 -6.486204e-03</internalNodes><leafValues>1.975295e-02 -1.824982e-01</leafValues></_>
<_><internalNodes>0 -1 338 -2.205209e-02</internalNodes><leafValues>8.719485e-02 -2.678108e-02</leafValues></_>
<_><internalNodes>0 -1 339 -3.990186e-02</internalNodes><leafValues>-1.490295e-01 1.602870e-02</leafValues></_>
<_><internalNodes>0 -1 340 4.003266e-03</internalNodes><leafValues>-2.732277e-02 8.570474e-02</leafValues></_>
<_><internalNodes>0 -1 341 2.979071e-02</internalNodes><leafValues>-1.673243e-02 1.441686e-01</leafValues></_>
<_><internalNodes>0 -1 342 -3.175811e-02</internalNodes><leafValues>-1.303800e-01 1.746024e-02</leafValues></_>
<_><internalNodes>0 -1 343 -4.330302e-02</internalNodes><leafValues>1.254582e-01 -1.794796e-02</leafValues></_>
<_><internalNodes>0 -1 344 -3.360951e-02</internalNodes><leafValues>4.243530e-02 -6.346136e-02</leafValues></_>
<_><internalNodes>0 -1 345 -4.088716e-02</internalNodes><leafValues>1.320642e-01 -1.698682e-02</leafValues></_>
<_><internalNodes>0 -1 346 5.902280e-02</internalNodes><leafValues>-2.604925e-02 9.943113e-02</leafValues></_>
<_><internalNodes>0 -1 347 -4.325406e-03</internalNodes><leafValues>4.668830e-02 -4.976251e-02</leafValues></_>
<_><internalNodes>0 -1 348 -3.055907e-02</internalNodes><leafValues>1.447142e-01 -1.493591e-02</leafValues></_>
<_><internalNodes>0 -1 349 8.254227e-03</internalNodes><leafValues>-4.028443e-02 6.595926e-02</leafValues></_>
</weakClassifiers></_>
</stages>
<features>
<_><rects><_>12 2 8 15 -1.</_><_>16 2 4 15 2.</_></rects></_>
<_><rects><_>0 1 6 12 -1.</_><_>3 1 3 12 2.</_></rects></_>
<_><rects><_>2 15 13 4 -1.</_><_>2 17 13 2 2.</_></rects></_>
<_><rects><_>2 1 12 4 -1.</_><_>2 3 12 2 2.</_></rects></_>
<_><rects><_>13 7 6 6 -1.</_><_>15 7 2 6 3.</_></rects></_>
<_><rects><_>2 2 5 6 -1.</_><_>2 5 5 3 2.</_></rects></_>
<_><rects><_>14 1 6 18 -1.</_><_>14 7 6 6 3.</_></rects></_>
<_><rects><_>0 12 8 4 -1.</_><_>4 12 4 4 2.</_></rects></_>
<_><rects><_>14 6 6 7 -1.</_><_>17 6 3 7 2.</_></rects></_>
<_><rects><_>4 0 13 6 -1.</_><_>4 3 13 3 2.</_></rects></_>
<_><rects><_>2 14 16 6 -1.</_><_>2 17 16 3 2.</_></rects></_>
<_><rects><_>2 4 4 4 -1.</_><_>4 4 2 4 2.</_></rects></_>
<_><rects><_>8 14 12 3 -1.</_><_>14 14 6 3 2.</_></rects></_>
<_><rects><_>2 0 4 18 -1.</_><_>2 6 4 6 3.</_></rects></_>
<_><rects><_>7 13 6 4 -1.</_><_>7 15 6 2 2.</_></rects></_>
<_><rects><_>2 3 12 2 -1.</_><_>8 3 6 2 2.</_></rects></_>
<_><rects><_>6 4 14 14 -1.</_><_>6 11 14 7 2.</_></rects></_>
<_><rects><_>6 3 6 14 -1.</_><_>6 10 6 7 2.</_></rects></_>
<_><rects><_>5 4 12 5 -1.</_><_>11 4 6 5 2.</_></rects></_>
<_><rects><_>1 1 18 14 -1.</_><_>10 1 9 14 2.</_></rects></_>
<_><rects><_>3 8 3 12 -1.</_><_>3 14 3 6 2.</_></rects></_>
<_><rects><_>15 1 2 10 -1.</_><_>15 6 2 5 2.</_></rects></_>
<_><rects><_>8 15 12 3 -1.</_><_>14 15 6 3 2.</_></rects></_>
<_><rects><_>2 4 6 2 -1.</_><_>5 4 3 2 2.</_></rects></_>
<_><rects><_>0 7 6 12 -1.</_><_>3 7 3 12 2.</_></rects></_>
<_><rects><_>8 0 5 9 -1.</_><_>8 3 5 3 3.</_></rects></_>
<_><rects><_>13 13 4 6 -1.</_><_>13 16 4 3 2.</_></rects></_>
<_><rects><_>15 1 4 13 -1.</_><_>17 1 2 13 2.</_></rects></_>
<_><rects><_>1 1 5 10 -1.</_><_>1 6 5 5 2.</_></rects></_>
<_><rects><_>3 15 9 4 -1.</_><_>3 17 9 2 2.</_></rects></_>
<_><rects><_>7 1 7 2 -1.</_><_>7 2 7 1 2.</_></rects></_>
<_><rects><_>2 13 6 5 -1.</_><_>5 13 3 5 2.</_></rects></_>
<_><rects><_>10 3 10 4 -1.</_><_>15 3 5 4 2.</_></rects></_>
<_><rects><_>0 5 20 7 -1.</_><_>10 5 10 7 2.</_></rects></_>
<_><rects><_>15 11 4 4 -1.</_><_>15 13 4 2 2.</_></rects></_>
<_><rects><_>2 5 14 15 -1.</_><_>9 5 7 15 2.</_></rects></_>
<_><rects><_>0 2 13 18 -1.</_><_>0 11 13 9 2.</_></rects></_>
<_><rects><_>6 2 6 16 -1.</_><_>6 10 6 8 2.</_></rects></_>
<_><rects><_>0 5 6 4 -1.</_><_>2 5 2 4 3.</_></rects></_>
<_><rects><_>2 14 10 5 -1.</_><_>7 14 5 5 2.</_></rects></_>
<_><rects><_>7 2 7 3 -1.</_><_>7 3 7 1 3.</_></rects></_>
<_><rects><_>5 2 7 3 -1.</_><_>5 3 7 1 3.</_></rects></_>
<_><rects><_>14 2 4 14 -1.</_><_>16 2 2 14 2.</_></rects></_>
<_><rects><_>14 7 6 5 -1.</_><_>16 7 2 5 3.</_></rects></_>
<_><rects><_>2 6 2 9 -1.</_><_>3 6 1 9 2.</_></rects></_>
<_><rects><_>2 5 3 8 -1.</_><_>3 5 1 8 3.</_></rects></_>
<_><rects><_>16 8 2 6 -1.</_><_>17 8 1 6 2.</_></rects></_>
<_><rects><_>11 3 5 4 -1.</_><_>11 5 5 2 2.</_></rects></_>
<_><rects><_>7 10 6 6 -1.</_><_>7 12 6 2 3.</_></rects></_>
<_><rects><_>2 4 18 12 -1.</_><_>2 10 18 6 2.</_></rects></_>
<_><rects><_>10 14 6 6 -1.</_><_>10 17 6 3 2.</_></rects></_>
<_><rects><_>6 0 10 6 -1.</_><_>6 3 10 3 2.</_></rects></_>
<_><rects><_>1 4 4 13 -1.</_><_>3 4 2 13 2.</_></rects></_>
<_><rects><_>15 4 4 11 -1.</_><_>17 4 2 11 2.</_></rects></_>
<_><rects><_>3 14 6 4 -1.</_><_>6 14 3 4 2.</_></rects></_>
<_><rects><_>1 1 5 10 -1.</_><_>1 6 5 5 2.</_></rects></_>
<_><rects><_>14 2 4 18 -1.</_><_>14 8 4 6 3.</_></rects></_>
<_><rects><_>1 4 16 16 -1.</_><_>1 12 16 8 2.</_></rects></_>
<_><rects><_>9 1 8 4 -1.</_><_>13 1 4 4 2.</_></rects></_>
<_><rects><_>0 7 9 12 -1.</_><_>3 11 3 4 9.</_></rects></_>
<_><rects><_>3 3 6 4 -1.</_><_>6 3 3 4 2.</_></rects></_>
<_><rects><_>12 13 6 4 -1.</_><_>15 13 3 4 2.</_></rects></_>
<_><rects><_>16 2 4 15 -1.</_><_>18 2 2 15 2.</_></rects></_>
<_><rects><_>3 3 16 17 -1.</_><_>11 3 8 17 2.</_></rects></_>
<_><rects><_>12 2 2 10 -1.</_><_>12 7 2 5 2.</_></rects></_>
<_><rects><_>8 1 6 18 -1.</_><_>8 10 6 9 2.</_></rects></_>
<_><rects><_>2 6 4 14 -1.</_><_>2 13 4 7 2.</_></rects></_>
<_><rects><_>5 14 14 4 -1.</_><_>12 14 7 4 2.</_></rects></_>
<_><rects><_>0 0 16 10 -1.</_><_>8 0 8 10 2.</_></rects></_>
<_><rects><_>11 7 9 12 -1.</_><_>11 13 9 6 2.</_></rects></_>
<_><rects><_>3 7 4 5 -1.</_><_>5 7 2 5 2.</_></rects></_>
<_><rects><_>6 3 6 2 -1.</_><_>6 4 6 1 2.</_></rects></_>
<_><rects><_>6 3 6 2 -1.</_><_>6 4 6 1 2.</_></rects></_>
<_><rects><_>10 6 9 10 -1.</_><_>10 11 9 5 2.</_></rects></_>
<_><rects><_>18 0 2 8 -1.</_><_>18 4 2 4 2.</_></rects></_>
<_><rects><_>4 5 12 8 -1.</_><_>10 5 6 8 2.</_></rects></_>
<_><rects><_>9 14 4 4 -1.</_><_>9 16 4 2 2.</_></rects></_>
<_><rects><_>2 13 13 6 -1.</_><_>2 16 13 3 2.</_></rects></_>
<_><rects><_>12 2 8 6 -1.</_><_>12 5 8 3 2.</_></rects></_>
<_><rects><_>6 2 8 2 -1.</_><_>6 3 8 1 2.</_></rects></_>
<_><rects><_>4 1 6 3 -1.</_><_>7 1 3 3 2.</_></rects></_>
<_><rects><_>0 0 1 12 -1.</_><_>0 6 1 6 2.</_></rects></_>
<_><rects><_>2 1 8 8 -1.</_><_>6 1 4 8 2.</_></rects></_>
<_><rects><_>5 1 15 19 -1.</_><_>10 1 5 19 3.</_></rects></_>
<_><rects><_>16 8 2 6 -1.</_><_>17 8 1 6 2.</_></rects></_>
<_><rects><_>6 2 8 2 -1.</_><_>6 3 8 1 2.</_></rects></_>
<_><rects><_>1 7 2 7 -1.</_><_>2 7 1 7 2.</_></rects></_>
<_><rects><_>1 8 3 6 -1.</_><_>2 8 1 6 3.</_></rects></_>
<_><rects><_>2 2 6 16 -1.</_><_>4 2 2 16 3.</_></rects></_>
<_><rects><_>12 8 6 9 -1.</_><_>14 11 2 3 9.</_></rects></_>
<_><rects><_>7 13 8 6 -1.</_><_>7 15 8 2 3.</_></rects></_>
<_><rects><_>10 14 6 6 -1.</_><_>10 17 6 3 2.</_></rects></_>
<_><rects><_>1 9 10 3 -1.</_><_>6 9 5 3 2.</_></rects></_>
<_><rects><_>16 2 1 18 -1.</_><_>16 8 1 6 3.</_></rects></_>
<_><rects><_>10 0 10 2 -1.</_><_>15 0 5 2 2.</_></rects></_>
<_><rects><_>6 0 10 6 -1.</_><_>6 3 10 3 2.</_></rects></_>
<_><rects><_>7 0 10 6 -1.</_><_>7 3 10 3 2.</_></rects></_>
<_><rects><_>14 5 6 13 -1.</_><_>16 5 2 13 3.</_></rects></_>
<_><rects><_>18 4 2 15 -1.</_><_>19 4 1 15 2.</_></rects></_>
<_><rects><_>3 6 2 6 -1.</_><_>4 6 1 6 2.</_></rects></_>
<_><rects><_>3 4 4 16 -1.</_><_>5 4 2 16 2.</_></rects></_>
<_><rects><_>4 2 10 5 -1.</_><_>9 2 5 5 2.</_></rects></_>
<_><rects><_>9 16 6 2 -1.</_><_>12 16 3 2 2.</_></rects></_>
<_><rects><_>14 2 4 18 -1.</_><_>14 8 4 6 3.</_></rects></_>
<_><rects><_>1 6 12 14 -1.</_><_>5 6 4 14 3.</_></rects></_>
<_><rects><_>10 2 9 6 -1.</_><_>13 2 3 6 3.</_></rects></_>
<_><rects><_>12 0 8 10 -1.</_><_>16 0 4 10 2.</_></rects></_>
<_><rects><_>8 4 3 14 -1.</_><_>8 11 3 7 2.</_></rects></_>
<_><rects><_>14 15 6 5 -1.</_><_>16 15 2 5 3.</_></rects></_>
<_><rects><_>9 12 5 6 -1.</_><_>9 14 5 2 3.</_></rects></_>
<_><rects><_>1 4 6 12 -1.</_><_>4 4 3 12 2.</_></rects></_>
<_><rects><_>12 3 8 14 -1.</_><_>16 3 4 14 2.</_></rects></_>
<_><rects><_>15 1 3 10 -1.</_><_>15 6 3 5 2.</_></rects></_>
<_><rects><_>3 15 14 4 -1.</_><_>3 17 14 2 2.</_></rects></_>
<_><rects><_>3 2 4 6 -1.</_><_>3 5 4 3 2.</_></rects></_>
<_><rects><_>6 0 4 9 -1.</_><_>6 3 4 3 3.</_></rects></_>
<_><rects><_>0 8 6 10 -1.</_><_>0 13 6 5 2.</_></rects></_>
<_><rects><_>14 11 4 6 -1.</_><_>14 14 4 3 2.</_></rects></_>
<_><rects><_>0 11 9 4 -1.</_><_>3 11 3 4 3.</_></rects></_>
<_><rects><_>9 1 8 4 -1.</_><_>9 3 8 2 2.</_></rects></_>
<_><rects><_>3 15 8 3 -1.</_><_>7 15 4 3 2.</_></rects></_>
<_><rects><_>6 1 12 3 -1.</_><_>12 1 6 3 2.</_></rects></_>
<_><rects><_>0 0 1 18 -1.</_><_>0 6 1 6 3.</_></rects></_>
<_><rects><_>0 1 18 10 -1.</_><_>9 1 9 10 2.</_></rects></_>
<_><rects><_>9 14 10 6 -1.</_><_>14 14 5 6 2.</_></rects></_>
<_><rects><_>4 4 15 12 -1.</_><_>4 10 15 6 2.</_></rects></_>
<_><rects><_>3 5 16 10 -1.</_><_>3 10 16 5 2.</_></rects></_>
<_><rects><_>2 4 3 6 -1.</_><_>2 7 3 3 2.</_></rects></_>
<_><rects><_>16 7 4 6 -1.</_><_>18 7 2 6 2.</_></rects></_>
<_><rects><_>15 7 2 6 -1.</_><_>16 7 1 6 2.</_></rects></_>
<_><rects><_>0 2 6 10 -1.</_><_>3 2 3 10 2.</_></rects></_>
<_><rects><_>3 10 14 9 -1.</_><_>3 13 14 3 3.</_></rects></_>
<_><rects><_>4 5 14 6 -1.</_><_>11 5 7 6 2.</_></rects></_>
<_><rects><_>9 9 6 3 -1.</_><_>12 9 3 3 2.</_></rects></_>
<_><rects><_>3 1 8 2 -1.</_><_>3 2 8 1 2.</_></rects></_>
<_><rects><_>6 1 7 2 -1.</_><_>6 2 7 1 2.</_></rects></_>
<_><rects><_>7 3 9 2 -1.</_><_>10 3 3 2 3.</_></rects></_>
<_><rects><_>4 14 10 6 -1.</_><_>4 16 10 2 3.</_></rects></_>
<_><rects><_>0 0 18 2 -1.</_><_>6 0 6 2 3.</_></rects></_>
<_><rects><_>2 6 3 6 -1.</_><_>3 6 1 6 3.</_></rects></_>
<_><rects><_>3 0 6 6 -1.</_><_>6 0 3 6 2.</_></rects></_>
<_><rects><_>2 15 12 5 -1.</_><_>8 15 6 5 2.</_></rects></_>
<_><rects><_>4 13 3 4 -1.</_><_>4 15 3 2 2.</_></rects></_>
<_><rects><_>11 17 9 2 -1.</_><_>14 17 3 2 3.</_></rects></_>
<_><rects><_>7 2 13 3 -1.</_><_>7 3 13 1 3.</_></rects></_>
<_><rects><_>16 8 4 5 -1.</_><_>18 8 2 5 2.</_></rects></_>
<_><rects><_>0 0 12 8 -1.</_><_>0 4 12 4 2.</_></rects></_>
<_><rects><_>2 2 3 4 -1.</_><_>2 4 3 2 2.</_></rects></_>
<_><rects><_>4 0 10 9 -1.</_><_>9 0 5 9 2.</_></rects></_>
<_><rects><_>2 6 3 6 -1.</_><_>3 6 1 6 3.</_></rects></_>
<_><rects><_>1 0 6 12 -1.</_><_>4 0 3 12 2.</_></rects></_>
<_><rects><_>2 5 12 10 -1.</_><_>2 10 12 5 2.</_></rects></_>
<_><rects><_>3 16 4 3 -1.</_><_>5 16 2 3 2.</_></rects></_>
<_><rects><_>9 14 10 6 -1.</_><_>14 14 5 6 2.</_></rects></_>
<_><rects><_>14 6 4 13 -1.</_><_>16 6 2 13 2.</_></rects></_>
<_><rects><_>9 9 6 3 -1.</_><_>12 9 3 3 2.</_></rects></_>
<_><rects><_>6 6 3 9 -1.</_><_>6 9 3 3 3.</_></rects></_>
<_><rects><_>12 2 6 4 -1.</_><_>15 2 3 4 2.</_></rects></_>
<_><rects><_>14 4 4 8 -1.</_><_>14 8 4 4 2.</_></rects></_>
<_><rects><_>15 0 4 9 -1.</_><_>17 0 2 9 2.</_></rects></_>
<_><rects><_>10 1 10 6 -1.</_><_>10 4 10 3 2.</_></rects></_>
<_><rects><_>8 11 10 3 -1.</_><_>13 11 5 3 2.</_></rects></_>
<_><rects><_>1 7 10 6 -1.</_><_>6 7 5 6 2.</_></rects></_>
<_><rects><_>1 9 6 11 -1.</_><_>4 9 3 11 2.</_></rects></_>
<_><rects><_>1 6 19 14 -1.</_><_>1 13 19 7 2.</_></rects></_>
<_><rects><_>6 15 10 2 -1.</_><_>11 15 5 2 2.</_></rects></_>
<_><rects><_>1 4 2 13 -1.</_><_>2 4 1 13 2.</_></rects></_>
<_><rects><_>6 13 8 6 -1.</_><_>10 13 4 6 2.</_></rects></_>
<_><rects><_>19 0 1 12 -1.</_><_>19 6 1 6 2.</_></rects></_>
<_><rects><_>7 2 10 6 -1.</_><_>7 4 10 2 3.</_></rects></_>
<_><rects><_>8 2 5 4 -1.</_><_>8 4 5 2 2.</_></rects></_>
<_><rects><_>10 3 9 9 -1.</_><_>13 6 3 3 9.</_></rects></_>
<_><rects><_>15 7 2 6 -1.</_><_>16 7 1 6 2.</_></rects></_>
<_><rects><_>15 1 3 10 -1.</_><_>15 6 3 5 2.</_></rects></_>
<_><rects><_>12 0 8 12 -1.</_><_>12 6 8 6 2.</_></rects></_>
<_><rects><_>3 6 2 11 -1.</_><_>4 6 1 11 2.</_></rects></_>
<_><rects><_>0 5 2 8 -1.</_><_>1 5 1 8 2.</_></rects></_>
<_><rects><_>16 14 3 6 -1.</_><_>16 16 3 2 3.</_></rects></_>
<_><rects><_>10 9 7 8 -1.</_><_>10 13 7 4 2.</_></rects></_>
<_><rects><_>0 0 3 13 -1.</_><_>1 0 1 13 3.</_></rects></_>
<_><rects><_>1 4 2 13 -1.</_><_>2 4 1 13 2.</_></rects></_>
<_><rects><_>17 3 2 8 -1.</_><_>18 3 1 8 2.</_></rects></_>
<_><rects><_>17 8 2 6 -1.</_><_>18 8 1 6 2.</_></rects></_>
<_><rects><_>5 11 12 4 -1.</_><_>9 11 4 4 3.</_></rects></_>
<_><rects><_>2 3 12 7 -1.</_><_>6 3 4 7 3.</_></rects></_>
<_><rects><_>3 2 4 6 -1.</_><_>3 5 4 3 2.</_></rects></_>
<_><rects><_>1 0 17 8 -1.</_><_>1 4 17 4 2.</_></rects></_>
<_><rects><_>0 0 12 4 -1.</_><_>0 2 12 2 2.</_></rects></_>
<_><rects><_>2 0 8 2 -1.</_><_>2 1 8 1 2.</_></rects></_>
<_><rects><_>4 8 6 3 -1.</_><_>6 8 2 3 3.</_></rects></_>
<_><rects><_>4 9 4 3 -1.</_><_>6 9 2 3 2.</_></rects></_>
<_><rects><_>9 3 4 9 -1.</_><_>9 6 4 3 3.</_></rects></_>
<_><rects><_>2 0 18 6 -1.</_><_>8 0 6 6 3.</_></rects></_>
<_><rects><_>0 4 20 2 -1.</_><_>0 5 20 1 2.</_></rects></_>
<_><rects><_>9 1 6 2 -1.</_><_>9 2 6 1 2.</_></rects></_>
<_><rects><_>16 0 2 10 -1.</_><_>16 5 2 5 2.</_></rects></_>
<_><rects><_>14 1 6 3 -1.</_><_>16 1 2 3 3.</_></rects></_>
<_><rects><_>0 0 7 16 -1.</_><_>0 8 7 8 2.</_></rects></_>
<_><rects><_>5 13 10 6 -1.</_><_>5 16 10 3 2.</_></rects></_>
<_><rects><_>2 16 9 3 -1.</_><_>2 17 9 1 3.</_></rects></_>
<_><rects><_>8 18 12 2 -1.</_><_>12 18 4 2 3.</_></rects></_>
<_><rects><_>12 12 6 6 -1.</_><_>12 15 6 3 2.</_></rects></_>
<_><rects><_>1 7 3 6 -1.</_><_>1 10 3 3 2.</_></rects></_>
<_><rects><_>0 18 15 2 -1.</_><_>5 18 5 2 3.</_></rects></_>
<_><rects><_>3 15 14 4 -1.</_><_>3 17 14 2 2.</_></rects></_>
<_><rects><_>4 13 5 6 -1.</_><_>4 15 5 2 3.</_></rects></_>
<_><rects><_>5 13 10 6 -1.</_><_>5 16 10 3 2.</_></rects></_>
<_><rects><_>8 10 6 6 -1.</_><_>10 10 2 6 3.</_></rects></_>
<_><rects><_>10 7 6 6 -1.</_><_>12 7 2 6 3.</_></rects></_>
<_><rects><_>1 14 10 6 -1.</_><_>1 17 10 3 2.</_></rects></_>
<_><rects><_>3 12 15 8 -1.</_><_>3 16 15 4 2.</_></rects></_>
<_><rects><_>3 0 13 8 -1.</_><_>3 4 13 4 2.</_></rects></_>
<_><rects><_>14 0 6 16 -1.</_><_>17 0 3 16 2.</_></rects></_>
<_><rects><_>0 6 6 12 -1.</_><_>3 6 3 12 2.</_></rects></_>
<_><rects><_>6 11 9 9 -1.</_><_>6 14 9 3 3.</_></rects></_>
<_><rects><_>9 2 10 3 -1.</_><_>14 2 5 3 2.</_></rects></_>
<_><rects><_>2 1 6 6 -1.</_><_>5 1 3 6 2.</_></rects></_>
<_><rects><_>7 15 12 4 -1.</_><_>13 15 6 4 2.</_></rects></_>
<_><rects><_>2 14 12 5 -1.</_><_>8 14 6 5 2.</_></rects></_>
<_><rects><_>13 6 6 7 -1.</_><_>15 6 2 7 3.</_></rects></_>
<_><rects><_>7 1 4 6 -1.</_><_>7 3 4 2 3.</_></rects></_>
<_><rects><_>2 4 3 8 -1.</_><_>2 8 3 4 2.</_></rects></_>
<_><rects><_>15 8 2 8 -1.</_><_>15 12 2 4 2.</_></rects></_>
<_><rects><_>0 3 6 11 -1.</_><_>3 3 3 11 2.</_></rects></_>
<_><rects><_>14 2 5 8 -1.</_><_>14 6 5 4 2.</_></rects></_>
<_><rects><_>12 7 6 12 -1.</_><_>14 11 2 4 9.</_></rects></_>
<_><rects><_>17 15 3 4 -1.</_><_>17 17 3 2 2.</_></rects></_>
<_><rects><_>8 2 4 18 -1.</_><_>8 11 4 9 2.</_></rects></_>
<_><rects><_>11 5 9 14 -1.</_><_>11 12 9 7 2.</_></rects></_>
<_><rects><_>3 12 4 6 -1.</_><_>3 15 4 3 2.</_></rects></_>
<_><rects><_>4 4 12 10 -1.</_><_>10 4 6 10 2.</_></rects></_>
<_><rects><_>0 0 12 1 -1.</_><_>6 0 6 1 2.</_></rects></_>
<_><rects><_>8 14 4 6 -1.</_><_>8 16 4 2 3.</_></rects></_>
<_><rects><_>15 7 3 10 -1.</_><_>16 7 1 10 3.</_></rects></_>
<_><rects><_>2 4 15 6 -1.</_><_>7 6 5 2 9.</_></rects></_>
<_><rects><_>1 0 2 9 -1.</_><_>1 3 2 3 3.</_></rects></_>
<_><rects><_>2 12 6 4 -1.</_><_>5 12 3 4 2.</_></rects></_>
<_><rects><_>2 5 18 15 -1.</_><_>11 5 9 15 2.</_></rects></_>
<_><rects><_>1 3 13 14 -1.</_><_>1 10 13 7 2.</_></rects></_>
<_><rects><_>7 1 13 3 -1.</_><_>7 2 13 1 3.</_></rects></_>
<_><rects><_>17 4 2 9 -1.</_><_>18 4 1 9 2.</_></rects></_>
<_><rects><_>10 2 6 4 -1.</_><_>13 2 3 4 2.</_></rects></_>
<_><rects><_>2 4 6 11 -1.</_><_>4 4 2 11 3.</_></rects></_>
<_><rects><_>3 12 15 8 -1.</_><_>3 16 15 4 2.</_></rects></_>
<_><rects><_>5 12 9 6 -1.</_><_>5 15 9 3 2.</_></rects></_>
<_><rects><_>11 16 8 2 -1.</_><_>15 16 4 2 2.</_></rects></_>
<_><rects><_>11 5 9 14 -1.</_><_>11 12 9 7 2.</_></rects></_>
<_><rects><_>0 1 7 12 -1.</_><_>0 5 7 4 3.</_></rects></_>
<_><rects><_>8 2 10 3 -1.</_><_>8 3 10 1 3.</_></rects></_>
<_><rects><_>0 6 6 12 -1.</_><_>3 6 3 12 2.</_></rects></_>
<_><rects><_>2 7 3 9 -1.</_><_>3 7 1 9 3.</_></rects></_>
<_><rects><_>1 11 14 5 -1.</_><_>8 11 7 5 2.</_></rects></_>
<_><rects><_>2 6 14 5 -1.</_><_>9 6 7 5 2.</_></rects></_>
<_><rects><_>18 10 2 6 -1.</_><_>19 10 1 6 2.</_></rects></_>
<_><rects><_>1 0 4 16 -1.</_><_>3 0 2 16 2.</_></rects></_>
<_><rects><_>2 7 4 10 -1.</_><_>4 7 2 10 2.</_></rects></_>
<_><rects><_>6 8 14 12 -1.</_><_>6 12 14 4 3.</_></rects></_>
<_><rects><_>4 6 3 10 -1.</_><_>4 11 3 5 2.</_></rects></_>
<_><rects><_>5 16 11 3 -1.</_><_>5 17 11 1 3.</_></rects></_>
<_><rects><_>14 14 3 6 -1.</_><_>15 14 1 6 3.</_></rects></_>
<_><rects><_>6 1 11 2 -1.</_><_>6 2 11 1 2.</_></rects></_>
<_><rects><_>13 0 7 8 -1.</_><_>13 4 7 4 2.</_></rects></_>
<_><rects><_>10 2 6 4 -1.</_><_>13 2 3 4 2.</_></rects></_>
<_><rects><_>13 5 4 3 -1.</_><_>15 5 2 3 2.</_></rects></_>
<_><rects><_>14 3 4 5 -1.</_><_>16 3 2 5 2.</_></rects></_>
<_><rects><_>14 2 6 5 -1.</_><_>16 2 2 5 3.</_></rects></_>
<_><rects><_>11 1 3 18 -1.</_><_>11 7 3 6 3.</_></rects></_>
<_><rects><_>0 2 2 10 -1.</_><_>1 2 1 10 2.</_></rects></_>
<_><rects><_>0 3 2 11 -1.</_><_>1 3 1 11 2.</_></rects></_>
<_><rects><_>0 4 4 11 -1.</_><_>2 4 2 11 2.</_></rects></_>
<_><rects><_>8 6 5 12 -1.</_><_>8 12 5 6 2.</_></rects></_>
<_><rects><_>10 0 2 18 -1.</_><_>10 9 2 9 2.</_></rects></_>
<_><rects><_>4 7 16 5 -1.</_><_>12 7 8 5 2.</_></rects></_>
<_><rects><_>2 6 6 4 -1.</_><_>4 6 2 4 3.</_></rects></_>
<_><rects><_>14 7 6 4 -1.</_><_>14 9 6 2 2.</_></rects></_>
<_><rects><_>6 0 6 11 -1.</_><_>8 0 2 11 3.</_></rects></_>
<_><rects><_>1 0 16 7 -1.</_><_>9 0 8 7 2.</_></rects></_>
<_><rects><_>13 15 5 4 -1.</_><_>13 17 5 2 2.</_></rects></_>
<_><rects><_>9 12 9 3 -1.</_><_>12 12 3 3 3.</_></rects></_>
<_><rects><_>0 12 2 8 -1.</_><_>0 16 2 4 2.</_></rects></_>
<_><rects><_>6 7 2 12 -1.</_><_>7 7 1 12 2.</_></rects></_>
<_><rects><_>2 7 3 9 -1.</_><_>3 7 1 9 3.</_></rects></_>
<_><rects><_>3 1 6 2 -1.</_><_>6 1 3 2 2.</_></rects></_>
<_><rects><_>7 0 9 2 -1.</_><_>7 1 9 1 2.</_></rects></_>
<_><rects><_>8 0 8 4 -1.</_><_>8 2 8 2 2.</_></rects></_>
<_><rects><_>6 0 13 6 -1.</_><_>6 2 13 2 3.</_></rects></_>
<_><rects><_>8 11 11 3 -1.</_><_>8 12 11 1 3.</_></rects></_>
<_><rects><_>8 2 11 3 -1.</_><_>8 3 11 1 3.</_></rects></_>
<_><rects><_>9 2 10 3 -1.</_><_>14 2 5 3 2.</_></rects></_>
<_><rects><_>1 8 6 12 -1.</_><_>4 8 3 12 2.</_></rects></_>
<_><rects><_>6 18 11 2 -1.</_><_>6 19 11 1 2.</_></rects></_>
<_><rects><_>6 18 14 2 -1.</_><_>6 19 14 1 2.</_></rects></_>
<_><rects><_>0 0 7 10 -1.</_><_>0 5 7 5 2.</_></rects></_>
<_><rects><_>8 0 6 2 -1.</_><_>8 1 6 1 2.</_></rects></_>
<_><rects><_>7 1 4 18 -1.</_><_>7 7 4 6 3.</_></rects></_>
<_><rects><_>0 2 9 17 -1.</_><_>3 2 3 17 3.</_></rects></_>
<_><rects><_>10 3 6 6 -1.</_><_>10 5 6 2 3.</_></rects></_>
<_><rects><_>7 0 4 3 -1.</_><_>9 0 2 3 2.</_></rects></_>
<_><rects><_>0 6 6 12 -1.</_><_>3 6 3 12 2.</_></rects></_>
<_><rects><_>1 14 6 6 -1.</_><_>4 14 3 6 2.</_></rects></_>
<_><rects><_>5 14 10 4 -1.</_><_>5 16 10 2 2.</_></rects></_>
<_><rects><_>6 17 10 2 -1.</_><_>6 18 10 1 2.</_></rects></_>
<_><rects><_>6 11 9 9 -1.</_><_>6 14 9 3 3.</_></rects></_>
<_><rects><_>7 5 4 5 -1.</_><_>9 5 2 5 2.</_></rects></_>
<_><rects><_>17 8 3 12 -1.</_><_>17 14 3 6 2.</_></rects></_>
<_><rects><_>18 4 2 6 -1.</_><_>19 4 1 6 2.</_></rects></_>
<_><rects><_>15 0 4 9 -1.</_><_>17 0 2 9 2.</_></rects></_>
<_><rects><_>16 0 3 13 -1.</_><_>17 0 1 13 3.</_></rects></_>
<_><rects><_>17 7 3 10 -1.</_><_>18 7 1 10 3.</_></rects></_>
<_><rects><_>4 15 12 4 -1.</_><_>4 17 12 2 2.</_></rects></_>
<_><rects><_>1 6 6 3 -1.</_><_>3 6 2 3 3.</_></rects></_>
<_><rects><_>8 10 9 2 -1.</_><_>8 11 9 1 2.</_></rects></_>
<_><rects><_>3 1 15 5 -1.</_><_>8 1 5 5 3.</_></rects></_>
<_><rects><_>12 0 4 5 -1.</_><_>14 0 2 5 2.</_></rects></_>
<_><rects><_>1 0 3 12 -1.</_><_>1 6 3 6 2.</_></rects></_>
<_><rects><_>2 4 6 15 -1.</_><_>5 4 3 15 2.</_></rects></_>
<_><rects><_>5 11 14 6 -1.</_><_>12 11 7 6 2.</_></rects></_>
<_><rects><_>2 4 9 7 -1.</_><_>5 4 3 7 3.</_></rects></_>
<_><rects><_>1 3 3 4 -1.</_><_>1 5 3 2 2.</_></rects></_>
<_><rects><_>8 6 10 13 -1.</_><_>13 6 5 13 2.</_></rects></_>
<_><rects><_>13 6 6 12 -1.</_><_>13 10 6 4 3.</_></rects></_>
<_><rects><_>6 18 11 2 -1.</_><_>6 19 11 1 2.</_></rects></_>
<_><rects><_>0 12 2 8 -1.</_><_>0 16 2 4 2.</_></rects></_>
<_><rects><_>3 9 7 2 -1.</_><_>3 10 7 1 2.</_></rects></_>
<_><rects><_>15 9 3 6 -1.</_><_>15 12 3 3 2.</_></rects></_>
<_><rects><_>13 5 7 10 -1.</_><_>13 10 7 5 2.</_></rects></_>
<_><rects><_>6 2 3 18 -1.</_><_>7 8 1 6 9.</_></rects></_>
<_><rects><_>2 13 6 3 -1.</_><_>4 13 2 3 3.</_></rects></_>
<_><rects><_>0 11 5 6 -1.</_><_>0 14 5 3 2.</_></rects></_>
<_><rects><_>1 7 6 12 -1.</_><_>1 13 6 6 2.</_></rects></_>
<_><rects><_>4 7 16 5 -1.</_><_>12 7 8 5 2.</_></rects></_>
<_><rects><_>7 14 10 5 -1.</_><_>12 14 5 5 2.</_></rects></_>
<_><rects><_>14 12 6 8 -1.</_><_>17 12 3 8 2.</_></rects></_>
<_><rects><_>1 0 6 13 -1.</_><_>4 0 3 13 2.</_></rects></_>
<_><rects><_>18 2 2 9 -1.</_><_>19 2 1 9 2.</_></rects></_>
<_><rects><_>17 4 2 9 -1.</_><_>18 4 1 9 2.</_></rects></_>
<_><rects><_>14 0 6 16 -1.</_><_>17 0 3 16 2.</_></rects></_>
<_><rects><_>14 9 6 6 -1.</_><_>17 9 3 6 2.</_></rects></_>
<_><rects><_>16 5 3 15 -1.</_><_>17 5 1 15 3.</_></rects></_>
<_><rects><_>1 5 11 8 -1.</_><_>1 9 11 4 2.</_></rects></_>
<_><rects><_>0 2 6 3 -1.</_><_>0 3 6 1 3.</_></rects></_>
<_><rects><_>4 16 16 4 -1.</_><_>12 16 8 4 2.</_></rects></_>
<_><rects><_>11 2 6 15 -1.</_><_>13 2 2 15 3.</_></rects></_>
<_><rects><_>4 3 11 6 -1.</_><_>4 6 11 3 2.</_></rects></_>
<_><rects><_>8 2 10 7 -1.</_><_>13 2 5 7 2.</_></rects></_>
<_><rects><_>4 3 9 7 -1.</_><_>7 3 3 7 3.</_></rects></_>
<_><rects><_>2 3 6 7 -1.</_><_>5 3 3 7 2.</_></rects></_>
<_><rects><_>10 17 9 2 -1.</_><_>10 18 9 1 2.</_></rects></_>
<_><rects><_>7 3 9 5 -1.</_><_>10 3 3 5 3.</_></rects></_>
<_><rects><_>5 3 6 2 -1.</_><_>5 4 6 1 2.</_></rects></_>
</features>
</cascade></opencv_storage>
